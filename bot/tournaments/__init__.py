"""Swiss, knockout and round-robin tournaments."""
