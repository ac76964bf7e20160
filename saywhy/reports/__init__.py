"""Pages about a whole model, for its owner to hand on."""
