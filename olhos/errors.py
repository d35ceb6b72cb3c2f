"""The one exception that olhos raises on purpose."""


class OlhosError(Exception):
    """A check could not be made. The message is one sentence with the cause and the cure; it is never a verdict."""
