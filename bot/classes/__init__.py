"""A whole class at small tables, until the bell."""
