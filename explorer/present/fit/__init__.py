"""The Fit page: the picture, its frames, and the charts beside it."""
