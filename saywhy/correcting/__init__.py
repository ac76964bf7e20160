"""Puts a model right where an expert knows better, by refitting a copy with pseudo-examples."""
