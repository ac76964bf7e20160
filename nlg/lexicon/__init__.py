"""Single words: labels, grammar, numbers, and the scales that put CI and CU into words."""
