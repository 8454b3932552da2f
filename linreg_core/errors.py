"""The one error that users see."""


class InputError(ValueError):
    """Bad input. The message is a plain sentence with the cause and the remedy."""
