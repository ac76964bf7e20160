"""Trains the network that reads questions. It is no part of the installed package."""
