"""Every column against the outcome: alone, and within the model."""
