"""The gradebook: marks, attempts at graded quizzes, appeals and reviews."""
