"""Conversation: reading a question, keeping state, and one handler for each kind of question."""
