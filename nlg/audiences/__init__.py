"""Who is being told, and how much."""
