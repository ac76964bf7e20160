"""CI and CU: the lowest, highest and mean output as inputs vary."""
