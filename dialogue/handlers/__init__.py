"""One handler for each kind of question."""
