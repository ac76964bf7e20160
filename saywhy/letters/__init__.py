"""Written justifications: one at a time, in bulk, and checked afterwards."""
