"""`saywhy rasa run`: the chat on Rasa's channels. It needs the `rasa` extra."""
