"""The one error that users are meant to see."""


class InputError(ValueError):
    """Something is wrong with what the user gave. The message is one line that names the cause."""
