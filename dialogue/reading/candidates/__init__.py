"""Finds what in a message could be a name, a value or an amount. It decides nothing."""
