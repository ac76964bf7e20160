# The version of what this project's components and saywhy's actions say to each other.
version: 2
