"""The web chat and the HTTP API. They need the `web` extra, so nothing is imported here."""
