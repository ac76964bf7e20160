"""`saywhy verify`: whether a folder of letters is as it was written."""
