"""Questions about many cases at once. One may ask for several operations on the same group."""
