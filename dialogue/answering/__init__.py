"""What the handlers in `kinds/` share."""
