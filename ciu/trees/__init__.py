"""Tree ensembles, read from the user's own model and restated in terms of its raw inputs."""
