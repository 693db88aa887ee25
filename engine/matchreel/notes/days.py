"""Which days of a long chat, or of a season's table, may be this match's."""

import re
from calendar import month_abbr
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from itertools import pairwise

LATEST_DAYS = 30
"""How many of its days with messages are tried, when nothing says when the match was."""
ORDERS = ("dmy", "mdy", "ymd")


def likely_days(written: Sequence[str], filmed: date | None) -> list[str]:
    """The likeliest first. A video's date may be that of its export, so earlier days follow it."""
    readings = [[_date(day, order) for day in written] for order in ORDERS]
    # Day and month are the way round that makes them all dates, and puts them in order.
    dates = min(readings, key=lambda read: (read.count(None), _disorder(read)))
    dated = list(zip(dates, written, strict=True))
    if filmed and (same := [day for on, day in dated if on and _is_day(on, filmed)]):
        return same
    earlier = [day for on, day in dated if not (on and filmed and on > filmed)] or list(written)
    newest_first = _disorder(dates) > len(dates) / 2
    return (earlier if newest_first else earlier[::-1])[:LATEST_DAYS]


def _is_day(on: date, filmed: date) -> bool:
    return (on.month, on.day) == (filmed.month, filmed.day) and on.year in (filmed.year, 2000)


def _disorder(dates: Sequence[date | None]) -> int:
    known = list(filter(None, dates))
    return sum(later < day for day, later in pairwise(known))


def _date(written: str, order: str) -> date | None:
    """With no year, it is in 2000."""
    numbers = [int(number) for number in re.findall(r"\d+", written)]
    named = [n for n, name in enumerate(month_abbr) if name and name in written.title()]
    parts = dict(zip("mdy" if named else order, [*named[:1], *numbers], strict=False))
    with suppress(ValueError, KeyError):
        return date(2000 + parts.get("y", 0) % 100, parts["m"], parts["d"])
    return None
