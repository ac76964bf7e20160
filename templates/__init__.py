"""Jinja templates, as <language>/<audience>/<message>.j2."""
