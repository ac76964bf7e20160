"""From one case to its letter."""
