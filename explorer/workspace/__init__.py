"""All that a visitor has chosen, as one value: its transitions, its history, and its link and file formats."""
