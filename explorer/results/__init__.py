"""A fitted Model, and numbers per term, per row and per model."""
