"""Refusals. Each message is one sentence for a parent: what happened, and what to do next."""


class MatchreelError(Exception):
    """The root of every error that a user is meant to read."""


class VideoError(MatchreelError):
    """A source cannot be used."""


class RequestError(MatchreelError):
    """A request cannot be understood or met."""


class SetupError(MatchreelError):
    """A setting or the machine is in the way."""
