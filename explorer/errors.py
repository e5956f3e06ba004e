"""The one exception that bad input raises."""


class InputError(ValueError):
    """The input cannot be used. The message names the cause, in plain text fit to show to the user."""
