"""The trained network, which ties a message's words and amounts to a model's inputs, or to none."""
