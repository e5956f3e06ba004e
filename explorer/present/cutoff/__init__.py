"""The Cutoff page. Scored cases give all of it but what `payload` adds for a model."""
