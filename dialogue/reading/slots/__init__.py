"""Fills a question's slots from the mentions, with a small grammar for roles and arithmetic."""
