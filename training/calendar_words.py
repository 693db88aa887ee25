"""Lists the words that phones put in a date and a time, for reading a chat's time stamps.

They are those of the Unicode CLDR, as ICU gives them in the Node.js that Playwright brings.
Run `python -m training.calendar_words`.
"""

import json
import subprocess
from collections import defaultdict
from pathlib import Path

import playwright

from matchreel.notes.stamps import WORDS_FILE, hour_near, letters_of

NODE = Path(playwright.__file__).parent / "driver" / "node"
LOCALES = """
af am ar ar-EG ar-MA ar-SY as az be bg bn bs ca cs cy da de de-AT el en en-CA en-GB es es-MX et eu
fa fi fil fr fr-CA ga gl gu ha he hi hr hu hy id is it ja ka kk km kn ko ky lo lt lv mk ml mn mr ms
my nb ne nl or pa pl pt pt-PT ro ru si sk sl sq sr sr-Latn sv sw ta te th tr uk ur uz vi zh zh-HK
zh-TW zu
"""
OLDER_PERIODS = {"vorm": 6, "nachm": 18, "дп": 6, "пп": 18}
"""German and Russian, on phones with an earlier CLDR."""
PARTS = """
const rows = [];
for (const locale of process.argv.slice(1)) {
  const add = (options, dates) => {
    const format = new Intl.DateTimeFormat(locale, {timeZone: "UTC", ...options});
    for (const date of dates)
      rows.push([date.getUTCMonth() + 1, date.getUTCHours(), format.formatToParts(date)]);
  };
  const hours = Array.from({length: 24}, (_, h) => new Date(Date.UTC(2025, 4, 17, h, 30)));
  const months = Array.from({length: 12}, (_, m) => new Date(Date.UTC(2025, m, 17, 14, 30)));
  for (const dayPeriod of [undefined, "short"])
    add({hour: "numeric", minute: "numeric", hour12: true, dayPeriod}, hours);
  for (const dateStyle of ["short", "medium", "long"])
    for (const timeStyle of ["short", "medium"])
      add({dateStyle, timeStyle, calendar: "gregory"}, months);
  for (const calendar of ["buddhist", "islamic-umalqura", "persian"])
    add({dateStyle: "short", timeStyle: "short", calendar}, hours.slice(0, 1));
}
console.log(JSON.stringify(rows));
"""


def main():
    found = subprocess.run([NODE, "-e", PARTS, *LOCALES.split()], capture_output=True, check=True)
    hours, months, joining = defaultdict(set), defaultdict(set), set()
    for month, hour, parts in json.loads(found.stdout):
        for part in parts:
            if not (word := letters_of(part["value"])):
                continue
            if part["type"] == "dayPeriod":
                hours[word].add(hour)
            elif part["type"] == "month":
                months[word].add(month)
            else:
                joining.add(word)
    # A word that means different things in two languages is left out.
    periods = {word: middle for word in hours if (middle := middle_of(hours[word])) is not None}
    words = {
        "day_periods": periods | OLDER_PERIODS,
        "months": {word: min(numbers) for word, numbers in months.items() if len(numbers) == 1},
        "joining": sorted(joining),
    }
    text = json.dumps(words, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
    WORDS_FILE.write_text(f"{text}\n", encoding="utf-8")


def middle_of(hours):
    """An hour of the day by which each of these can be told from the one 12 hours away."""
    fitting = [middle for middle in range(24) if all(hour_near(h, middle) == h for h in hours)]
    return min(
        fitting, key=lambda m: sum(min((h - m) % 24, (m - h) % 24) for h in hours), default=None
    )


if __name__ == "__main__":
    main()
