"""One module for each kind of question, holding its slots, its traits and its handler."""
