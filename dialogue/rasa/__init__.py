"""Runs the Rasa assistant: its environment, its server, and the actions that answer from the model."""
