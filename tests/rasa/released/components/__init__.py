"""Custom Rasa components. They run in Rasa's own Python 3.10 environment, where saywhy is not installed."""
