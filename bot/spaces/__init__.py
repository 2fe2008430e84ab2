"""Servers, workspaces and rooms: their settings, what is going on where, and the daily tidy."""
