"""Who is who: accounts, names, teachers, removing and merging."""
