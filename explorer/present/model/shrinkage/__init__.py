"""The shrinkage picture: coefficients along a growing penalty, beside the held-out likelihood."""
