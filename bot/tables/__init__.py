"""One game at one table: opening it, joining, moving and ending."""
