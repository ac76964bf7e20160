"""From what was typed to a Question: a trained classifier, joined with what the spotter found."""
