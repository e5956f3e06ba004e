"""What is said about a fitted model: its effects, tables, checks, edits and predictions."""
