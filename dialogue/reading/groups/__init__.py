"""Reads a question about a group of cases: who is in it, what is changed for them, and what is asked."""
