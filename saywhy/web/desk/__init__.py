"""What the owner's desk does: finding cases, and learning from questions that went badly."""
