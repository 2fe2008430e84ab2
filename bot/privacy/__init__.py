"""Exporting and erasing what is kept about a person."""
