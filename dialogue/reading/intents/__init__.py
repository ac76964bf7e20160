"""Which kind of question a message is."""
