"""Which days of a long chat, or of a season's table, may be this match's."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from itertools import pairwise, product

from matchreel.notes.stamps import month_in

LATEST_DAYS = 30
"""How many of its days with messages are tried, when nothing says when the match was."""
ORDERS = ("dmy", "mdy", "ymd")
YEARS = range(2000, 2050)
"""A date outside these has been read in the wrong calendar."""
Calendar = Callable[[int, int, int], date]
"""From a year, a month and a day."""


def _counting_from(year_zero: int) -> Calendar:
    return lambda year, month, day: date(year_zero + year, month, day)


def _persian(year: int, month: int, day: int) -> date:
    before = 365 * (year - 1) + (8 * year + 21) // 33 + 30 * (month - 1) + min(month - 1, 6)
    return date.fromordinal(226894 + before + day)


def _hijri(year: int, month: int, day: int) -> date:
    before = 354 * (year - 1) + (11 * year + 3) // 30 + (59 * (month - 1) + 1) // 2
    return date.fromordinal(227013 + before + day)


CALENDARS: dict[Calendar, int] = {
    **dict.fromkeys(map(_counting_from, (0, 2000)), 0),  # Gregorian, in four digits or two
    **dict.fromkeys(map(_counting_from, (-543, 1957, 1911, 2018)), 0),  # Thai, Minguo and Reiwa
    _persian: 0,
    _hijri: 2,
}
"""The commonest first, each with the days by which a phone's version of it may differ."""


def likely_days(written: Sequence[str], filmed: date | None) -> list[str]:
    """The likeliest first. A video's date may be that of its export, so earlier days follow it."""

    def away(on: date) -> int:
        return abs((on - filmed).days) if filmed else 0

    def misfit(way: tuple[list[date | None], int]) -> tuple[int, int, int]:
        """The right calendar and order make them all dates, in order, and near the match."""
        return (
            way[0].count(None),
            _disorder(way[0]),
            min(map(away, filter(None, way[0])), default=0),
        )

    fields = [(month_in(day), list(map(int, re.findall(r"\d+", day)))) for day in written]
    year = filmed.year if filmed else YEARS[0]
    ways = (
        ([_date(*day, order, calendar, year) for day in fields], slack)
        for (calendar, slack), order in product(CALENDARS.items(), ORDERS)
    )
    dates, slack = min(ways, key=misfit)
    dated = list(zip(dates, written, strict=True))
    if filmed and (
        same := sorted((away(on), day) for on, day in dated if on and away(on) <= slack)
    ):
        return [day for _, day in same]
    earlier = [day for on, day in dated if not (on and filmed and on > filmed)] or list(written)
    if filmed and not any(dates):  # with an unknown month or year, the day's number still tells
        earlier = [
            day for day in earlier if re.search(rf"(?<!\d)0?{filmed.day}(?!\d)", day)
        ] or earlier
    newest_first = _disorder(dates) > len(dates) / 2
    return (earlier if newest_first else earlier[::-1])[:LATEST_DAYS]


def _disorder(dates: Sequence[date | None]) -> int:
    return sum(later < day for day, later in pairwise(filter(None, dates)))


def _date(
    month: int | None, numbers: list[int], order: str, calendar: Calendar, usual_year: int
) -> date | None:
    """`month` is the one that is named, if any. With no year, the date is in `usual_year`."""
    if month and len(numbers) < 3:
        parts = {"m": month, **dict(zip(order.replace("m", ""), numbers, strict=False))}
    else:
        parts = dict(zip(order, numbers, strict=False))
    with suppress(ValueError, KeyError, OverflowError):
        on = calendar(parts.get("y", usual_year), parts["m"], parts["d"])
        return on if on.year in YEARS and parts["m"] <= 12 and parts["d"] <= 31 else None
    return None
