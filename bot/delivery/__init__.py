"""Keeping public messages current, and posting notices. It knows no feature."""
