"""`saywhy init`: from a table, and a model if there is one, to a folder that every command can open."""
