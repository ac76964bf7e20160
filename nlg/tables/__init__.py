"""Puts a table of CI and CU figures into words, wherever it came from."""
