"""Reads a question about a group of cases: who is in it, what is changed for them, and what is asked."""

from dialogue.reading.groups.question import fill_group, group_reading

__all__ = ["fill_group", "group_reading"]
