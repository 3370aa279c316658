"""The one error that users see."""


class Refusal(Exception):
    """Why something was not done and the way out, in plain words for the player. Nothing has changed."""
