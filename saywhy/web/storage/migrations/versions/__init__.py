"""One revision for each format. Never edit one that has been released."""
