"""Refusals. Each message is one sentence for a parent: what happened, and what to do next."""

from collections.abc import Sequence


class MatchreelError(Exception):
    """The root of every error that a user is meant to read."""


class VideoError(MatchreelError):
    """A source cannot be used."""


class LimitError(VideoError):
    """A source is past one of the stated limits."""


class NoPlayError(VideoError):
    """A sport finds nothing of its own in a video."""


class LinkError(VideoError):
    """A link gives no video."""


class UnreachableError(LinkError):
    """A link's server did not answer, and may later."""


class RequestError(MatchreelError):
    """A request cannot be understood or met."""


class AmbiguousError(RequestError):
    """A request has several readings. Each of the `answers` is a message that says one of them."""

    def __init__(self, question: str, answers: Sequence[str] = ()) -> None:
        quoted = " or ".join(f'"{answer}"' for answer in answers)
        super().__init__(f"{question} Say {quoted}." if answers else question)
        self.answers = tuple(answers)


class WhichTeamError(RequestError):
    """A request says "our", or names a colour, and it is not clear which team that is."""


class NotesError(MatchreelError):
    """Match notes cannot be read."""


class NotAllowedError(MatchreelError):
    """A member asks for something that is not theirs to ask."""


class SetupError(MatchreelError):
    """A setting or the machine is in the way."""


class CrashError(SetupError):
    """A program that matchreel runs stopped before it had finished. Another try may work."""
