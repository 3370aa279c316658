"""The one error that the host sees."""


class StartupError(Exception):
    """Why the program cannot go on, in one plain sentence for whoever hosts it."""
