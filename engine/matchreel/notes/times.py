"""Finds when a note says that something happened."""

import re
from dataclasses import replace

from matchreel.domain.match import NEVER
from matchreel.domain.note import When

LAST_MINUTE = 150
LONGEST_HOURS = 4
HALVES = {
    1: r"(?:1st|first|1\.)[ -]?half|\b(?:h1|1h)\b|\bhalf 1\b(?![:'\d])",
    2: r"(?:2nd|second|2\.)[ -]?half|\b(?:h2|2h)\b|\bhalf 2\b(?![:'\d])",
}
AFTER_THE_BREAK = r"after (?:half[ -]?time|ht|the break)"
UNIT = r"(?:(?:st|nd|rd|th|\.)? ?(?:'|min(?:ute)?s?\b\.?))"
ALONE = r"(?<![\w:.+#-])"
ADDED = rf"{ALONE}(?P<minute>\d{{1,3}}){UNIT}? ?\+ ?(?P<added>\d\d?){UNIT}?(?![\d:])"
DURATION = (
    rf"\b(?:last|final|next|for|another) \d+ ?{UNIT}|\d+{UNIT} ?(?:left|to go|late|ago|added|away"
    r"|until|till|before|after|from|of (?!the (?:1st|2nd|first|second))|to (?:half|full|the end))"
    r"|\bq[2-4]\b.*"
)
"""Numbers of minutes that are not counted from the kick-off."""
MINUTES = (
    ADDED,
    rf"{ALONE}(?P<minute>\d{{1,3}}){UNIT}",
    r"\bmin(?:ute)?\.?:? ?(?P<minute>\d{1,3})\b(?![:-]\d)",
    r"(?<!\w)'(?P<minute>\d{1,3})\b",
    r"^\W*(?P<minute>\d{1,3})m\b",
)
COUNTED = (
    r"nil|all|players|yards?|met(?:re|er)s?|m|"
    r"(?:jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec)(?:t?\b|[a-z]*(?:ry|ber)\b)|march|april|august"
)
NO_MINUTE = rf"(?! ?[-:] ?\d\b|[:./]\d| (?:{COUNTED})\b)"
BARE_MINUTES = (
    rf"^\W*(?P<minute>\d{{1,3}})(?:st|nd|rd|th|\.0)?\b{NO_MINUTE}",
    rf"(?<!\bno)(?<!\bno\.)(?<!number)(?<!\d[-:])(?<!\d [-:])(?<!s:)"
    rf"[ ,;(](?P<minute>\d{{1,3}})\b{NO_MINUTE}"
    r"(?=(?:\W+[^\W\d]+){0,2}\W*$)",
)
MERIDIEM = r"(?: ?(?P<meridiem>[ap])\.? ?m\b\.?)"
CLOCK = (
    rf"{ALONE}(?P<a>\d{{1,3}})(?:[:h]|\.(?=\d\d\b(?![./]\d)))(?P<b>[0-5]\d)(?:[:.](?P<c>[0-5]\d))?"
    rf"(?:\.\d+)?(?!\d){MERIDIEM}?"
)
HOUR = rf"{ALONE}(?P<a>\d\d?)(?P<b>)(?P<c>){MERIDIEM}"
IN_VIDEO = r"\b(?:in|into|of|on) (?:the |my )?(?:video|recording|film|clip)\b|^video\b(?! starts)"


def take_time(text: str, *, bare: bool = True, counted: str = NEVER) -> tuple[When | None, str]:
    """The time, and the text without it.

    A `bare` number near either end is a minute, unless a word that is `counted` follows it.
    """
    half, text = take_half(re.sub(AFTER_THE_BREAK, "2nd half", text, flags=re.I))
    unmasked, text = text, re.sub(DURATION, lambda found: "_" * len(found[0]), text, flags=re.I)
    bare_minutes = [pattern.replace(COUNTED, f"{COUNTED}|{counted}") for pattern in BARE_MINUTES]
    for pattern in (*MINUTES, CLOCK, HOUR, *(bare_minutes if bare else ())):
        if not (found := re.search(pattern, text, re.IGNORECASE)):
            continue
        rest = f"{unmasked[: found.start()]} {unmasked[found.end() :]}".strip()
        if pattern in (CLOCK, HOUR):
            when = _on_a_clock(found)
        elif int(found["minute"]) <= LAST_MINUTE:
            added = int(found.groupdict().get("added") or 0)
            when = When("minute", 60 * max(0, int(found["minute"]) + added - 1), 60, added=added)
        else:
            continue
        rest, in_video = re.subn(IN_VIDEO, "", rest, flags=re.IGNORECASE)
        return replace(when, form="video" if in_video else when.form, half=half), rest
    return None, unmasked


def take_half(text: str) -> tuple[int | None, str]:
    for half, pattern in HALVES.items():
        rest = re.sub(rf"(?:\b(?:of|in|into) (?:the )?)?(?:{pattern})", "", text, flags=re.I)
        if rest != text:
            return half, rest.strip()
    return None, text


def _on_a_clock(found: re.Match[str]) -> When:
    first, second = int(found["a"]), int(found["b"] or 0)
    if found["meridiem"] or (found["c"] not in (None, "00") and first > LONGEST_HOURS):
        return _of_day(found)
    if found["c"] and first <= LONGEST_HOURS:
        return When("stopwatch", 3600 * first + 60 * second + int(found["c"]))
    return When("stopwatch", 60 * first + second)  # a spreadsheet saves 23:10 as 23:10:00


def _of_day(found: re.Match[str]) -> When:
    hour = int(found["a"])
    if found["meridiem"]:
        hour = hour % 12 + 12 * (found["meridiem"].lower() == "p")
    seconds = 3600 * hour + 60 * int(found["b"] or 0) + int(found["c"] or 0)
    return When("day", seconds, 1 if found["c"] else 60)
