"""One module for each family of messages: what to say and in what order. Templates only phrase."""
