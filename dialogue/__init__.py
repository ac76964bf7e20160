"""Conversation: reading a question, answering it, and remembering. Internal to saywhy."""
