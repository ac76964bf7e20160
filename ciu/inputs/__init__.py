"""What a model takes: each input's kind and range, and a case as a row of numbers."""
