"""The Rasa project. `dialogue.rasa` trains it, runs it and answers its actions."""
