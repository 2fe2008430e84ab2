"""What classes and tournaments share: a group of people who play at several tables."""
