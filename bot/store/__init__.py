"""Reading and writing documents in transactions. It knows no feature."""
