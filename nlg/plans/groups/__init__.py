"""What to say about a group of cases."""
