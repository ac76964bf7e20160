"""What is true of many reference rows at once."""
