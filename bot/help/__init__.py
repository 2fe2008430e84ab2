"""The welcome and the list of commands."""
