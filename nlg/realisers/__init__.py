"""Each language's grammar: how inputs, values and outcomes are named inside a sentence."""
