"""Question banks: importing, keeping and choosing them."""
