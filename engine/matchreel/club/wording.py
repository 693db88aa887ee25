"""Wording that the club's messages share."""


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"
