"""Questions about many cases at once: reading them, selecting the rows, and working out the answers."""
