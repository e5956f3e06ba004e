"""The Python interface, as docs/python.md describes it."""
