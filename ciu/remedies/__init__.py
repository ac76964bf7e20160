"""Searches for the changes that would bring a case to a goal."""
