"""Contextual Importance and Utility: the numbers. Internal to saywhy; knows no words."""
