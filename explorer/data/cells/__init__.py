"""Text cells to values: numbers, dates and categories as people write them. It knows no file format."""
