"""The Model page’s charts."""
