"""`saywhy justify`: a letter for every row of a file."""
