"""Ratings, statistics and the leaderboard."""
