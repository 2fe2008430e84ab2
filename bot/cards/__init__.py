"""The cards that a teacher awards to a pupil's personal deck."""
