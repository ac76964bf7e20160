"""Pictures of a case or a group. Only `drawing` and `choice` can be imported without Matplotlib."""
