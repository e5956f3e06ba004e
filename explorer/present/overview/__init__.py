"""Every column against the outcome, for the Data page and as a paper’s first two tables."""
