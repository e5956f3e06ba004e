"""What the lessons do to a model: narrow it, add an outlier, pull its classes apart."""
