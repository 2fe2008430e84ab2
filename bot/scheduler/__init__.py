"""Firing whatever is due, on clocks that stop during an outage. It knows no feature."""
