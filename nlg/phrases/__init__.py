"""How an input and its value are named inside a sentence."""
