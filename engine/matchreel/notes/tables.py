"""Notes in a spreadsheet's CSV. One with no header is read as loose lines."""

import csv
import io
import re
from dataclasses import replace

from matchreel.domain.errors import NotesError
from matchreel.domain.match import Sport
from matchreel.domain.note import When
from matchreel.notes.sheet import LINE_CHARACTERS, Entry, check_count
from matchreel.notes.times import take_half, take_time

COLUMNS = {
    "minute": r"(?:match |game )?min(?:ute)?s?|time \(?min\w*\)?",
    "second": r"sec(?:ond)?s?|time \(?s(?:ec\w*)?\)?",
    "video": r"video(?: time)?|position",
    "time": r"(?:match |game )?(?:time|clock)(?: of day)?|when|time ?stamp|date ?time",
    "added": r"added(?: time)?|stoppage(?: time)?|extra(?: time)?",
    "half": r"half|period",
    "kind": r"(?:event )?(?:type|kind)|events?|action|incident|what(?: happened)?",
    "text": r"text|notes?|comment(?:s|ary)?|description|details?|message",
    "outcome": r"outcome|result",
    "scorer": r"(?:goal ?)?scorers?|scored by",
    "people": r"players?(?: name| \w+)?|names?|who",
    "helper": r"assist(?:ed by|s)?",
    "day": r"(?:match )?date",
    "team": r"team|side",
}
TIMES, CONTENTS = {"minute", "second", "video", "time"}, {"kind", "text", "people", "scorer"}
DATE = r"^\d+[-/.]\d+[-/.]\d+[ T,]+"
TITLE_LINES = 12
"""How far down the header may be."""


def table_entries(text: str, sport: Sport) -> list[Entry] | None:
    """An entry for each row; None if there is no header."""
    lines = text.split("\n")
    for number, line in enumerate(lines[:TITLE_LINES]):
        for delimiter in ",;\t|":
            roles = [_role(name) for name in line.split(delimiter)]
            if TIMES & set(roles) and CONTENTS & set(roles):
                check_count(len(lines))
                body = io.StringIO("\n".join(lines[number + 1 :]))
                try:
                    rows = csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=True)
                    filled = [row for row in rows if any(map(str.strip, row))]
                except csv.Error:
                    raise NotesError("That CSV has a stray quote mark, so remove it.") from None
                return [_entry(roles, r, sport) for r in filled if list(map(_role, r)) != roles]
    return None


def _role(name: str) -> str | None:
    plain = " ".join(name.casefold().replace("_", " ").strip(" \"'#.:*").split())
    return next((role for role, names in COLUMNS.items() if re.fullmatch(names, plain)), None)


def _entry(roles: list[str | None], row: list[str], sport: Sport) -> Entry:
    cells: dict[str | None, list[str]] = {role: [] for role in (*COLUMNS, None)}
    # A comma that nobody quoted makes more cells than there are columns.
    for role, cell in zip([*roles, *["text"] * len(row)], row, strict=False):
        if cell := " ".join(cell[:LINE_CHARACTERS].split()).strip("'"):
            cells[role].append(cell)
    one = {role: " ".join(values) for role, values in cells.items()}
    named = [*cells["scorer"], *cells["people"], *cells["helper"]]
    people = (name for cell in named for name in re.split(r" ?[,;/&] ?| and ", cell))
    scored = sport.scoring_kind if any(map(str.isalpha, one["scorer"])) else None
    kind = one["kind"] or (scored.label if scored else "")
    return Entry(
        one["text"][:LINE_CHARACTERS],
        _when(one),
        one["day"],
        people=tuple(name for name in people if any(map(str.isalpha, name))),
        kind=f"{kind} {one['outcome']}".replace("_", " ").strip(),
        team=one["team"],
    )


def _when(cell: dict[str | None, str]) -> When | None:
    half = take_half(f"{cell['half']} half")[0] or take_half(cell["half"])[0]
    half = half or {1.0: 1, 2.0: 2}.get(_number(cell["half"]) or 0)
    minute, second = _number(cell["minute"]), _number(cell["second"])
    if second is not None:  # with a minute beside it, the two are a clock's reading
        return When("stopwatch", 60 * (minute or 0) + second, half=half)
    written = cell["minute"] or cell["time"] or cell["video"]
    written = re.sub(DATE, "", written) if minute is None else f"{minute:.0f}"
    added = f"+{extra:.0f}" if (extra := _number(cell["added"])) else ""
    when, _ = take_time(written.removeprefix("=").strip('"') + added)
    if when and not (cell["minute"] or cell["time"]):
        when = replace(when, form="video")
    return when and replace(when, half=half or when.half)


def _number(cell: str) -> float | None:
    plain = re.sub(r"[,. ](?=\d{3}(?:[.,]\d+)?$)", "", cell) if cell.count(".") != 1 else cell
    plain = plain.replace(",", "") if "." in plain else plain
    found = re.fullmatch(r"\+?(\d{1,6}(?:[.,]\d+)?)", plain)
    return float(found[1].replace(",", ".")) if found else None
