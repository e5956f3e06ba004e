"""The lessons’ pictures. `parts.py` describes what `web/lessons` draws from them."""
