"""How well real live commentary is read, with its type column hidden.

python -m benchmarks.notes [--misses]
"""

import csv
import sys

from matchreel.notes.reader import read_notes
from matchreel.sports.soccer import SPORT
from simulation.shared import SHARED, print_table

LIVE_TEXT = SHARED / "events" / "live-text.csv"
KINDS = {
    "soccer-ball": "goal",
    "corner": "corner",
    "y-card": "card",
    "substitution": "substitution",
}


def commentary():
    with LIVE_TEXT.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def typed_as(row):
    return "goal" if row["type"].startswith("soccer-ball") else KINDS.get(row["type"])


def read_as(row):
    minute = int(row["second"]) // 60 + 1
    notes = read_notes(f"{minute}' {row['text']}", SPORT).notes
    return notes[0].kind if notes else None


def by_keyword(row):
    """The baseline: the first of the four words that the text holds."""
    return next((kind for kind in KINDS.values() if kind in row["text"].lower()), None)


def counts(rows, reader):
    """Typed rows read as their type, typed rows, other rows read as a goal, other rows."""
    typed = [row for row in rows if typed_as(row)]
    others = [row for row in rows if typed_as(row) != "goal"]
    right = sum(reader(row) == typed_as(row) for row in typed)
    return right, len(typed), sum(reader(row) == "goal" for row in others), len(others)


def main(arguments):
    rows = commentary()
    games = list(dict.fromkeys(row["game"] for row in rows))
    sets = {"first two games": games[:2], "other three": games[2:], "all": games}
    table = []
    for name, chosen in sets.items():
        for method, reader in (("matchreel", read_as), ("keywords", by_keyword)):
            right, typed, false, others = counts([r for r in rows if r["game"] in chosen], reader)
            table.append((name, method, f"{right} of {typed}", f"{false} of {others}"))
    print_table(("Rows", "Method", "Read as their type", "Others read as a goal"), table)
    if "--misses" in arguments:
        for row in rows:
            if read_as(row) != typed_as(row) and (typed_as(row) or read_as(row) == "goal"):
                print(games.index(row["game"]), typed_as(row), read_as(row), row["text"])


if __name__ == "__main__":
    main(sys.argv[1:])
