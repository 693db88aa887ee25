"""The keyboards. A button's data is an action and its arguments, with colons between."""

from collections.abc import Iterable, Mapping
from typing import Any

from telegram import InlineKeyboardButton, InlineKeyboardMarkup

from matchreel.club.values import Job, Reel, Video
from matchreel.domain.match import Sport
from matchreel.sports import all_sports

LENGTHS = {"30 s": 30, "60 s": 60, "2 min": 120, "3 min": 180}
MOST_DATA_BYTES = 64
CHANGES = {"Longer": "longer", "Shorter": "shorter", "Vertical": "vertical"}


def _keyboard(buttons: Iterable[tuple[str, str]], columns: int) -> InlineKeyboardMarkup:
    keys = [InlineKeyboardButton(label, callback_data=data) for label, data in buttons]
    return InlineKeyboardMarkup([keys[at : at + columns] for at in range(0, len(keys), columns)])


def lengths(match: int, sport: Sport) -> InlineKeyboardMarkup:
    keys = [(label, f"length:{match}:{n}") for label, n in LENGTHS.items()]
    return _keyboard([*keys, (f"Sport: {sport.label}. Change", f"sports:{match}")], 4)


def sports(match: int | None) -> InlineKeyboardMarkup:
    return _keyboard(((s.label, f"sport:{match or 0}:{s.name}") for s in all_sports()), 2)


def rankings(match: int, seconds: int, sport: Sport) -> InlineKeyboardMarkup:
    asks = (("The best bits", ""), *sport.shortcuts)
    # "All the points" takes as long as it takes.
    timed = ((label, ask if ask.startswith("all ") else f"{seconds}s {ask}") for label, ask in asks)
    return _keyboard(((label, f"ask:{match}:{ask}") for label, ask in timed), 2)


def same_or_new(user: int, match: int, earlier: int) -> InlineKeyboardMarkup:
    answers = {"Same match": "same", "A new match": "new"}
    return _keyboard(
        ((label, f"sort:{user}:{match}:{earlier}:{word}") for label, word in answers.items()), 2
    )


def teams(reel: str, names: Iterable[str]) -> InlineKeyboardMarkup:
    return _keyboard(((f"We're in {name}", f"team:{reel}:{name}") for name in names), 2)


def changes(reel: Reel) -> InlineKeyboardMarkup:
    has_teams = any(ask.startswith("our ") for _, ask in reel.sport.shortcuts)
    asks = CHANGES | ({"Our team": "our plays"} if has_teams else {})
    keys = [(label, f"change:{reel.id}:{ask}") for label, ask in asks.items()]
    if (kind := reel.sport.scoring_kind) and reel.outcome and (count := reel.outcome.doubts):
        label = f"Check {count} doubtful {kind.plural if count > 1 else kind.label}"
        keys.append((label, f"doubts:{reel.id}"))
    if sport := reel.likelier_sport:
        keys.append((f"Switch to {sport.label}", f"switch:{reel.id}:{sport.name}"))
    return _keyboard([*keys, ("Take it down", f"down:{reel.id}")], 2)


def changes_of(reel: str, messages: Iterable[str]) -> InlineKeyboardMarkup:
    return _messages(f"change:{reel}", messages)


def answers(messages: Iterable[str]) -> InlineKeyboardMarkup:
    return _messages("say", messages)


def _messages(action: str, messages: Iterable[str]) -> InlineKeyboardMarkup:
    """Each button says its own words, if Telegram has room for them."""
    keys = ((message.capitalize(), f"{action}:{message}") for message in messages)
    return _keyboard((key for key in keys if len(key[1].encode()) <= MOST_DATA_BYTES), 2)


def yes_or_no(reel: str, moment: float) -> InlineKeyboardMarkup:
    return _keyboard(
        ((word.title(), f"scored:{reel}:{moment:.1f}:{word}") for word in ("yes", "no")), 2
    )


def reel_behind(keyboard: InlineKeyboardMarkup) -> str | None:
    action, *arguments = str(keyboard.inline_keyboard[0][0].callback_data).split(":")
    return arguments[0] if action in ("change", "team") else None


def resend(reel: str) -> InlineKeyboardMarkup:
    return _keyboard([("Send it again", f"resend:{reel}")], 1)


def choices(action: str, labels: Mapping[Any, str], columns: int = 1) -> InlineKeyboardMarkup:
    return _keyboard(((label, f"{action}:{key}") for key, label in labels.items()), columns)


def column(data_by_label: Mapping[str, str], columns: int = 1) -> InlineKeyboardMarkup:
    return _keyboard(data_by_label.items(), columns)


def confirmation(data: str, label: str) -> InlineKeyboardMarkup:
    return _keyboard([(label, data), ("Never mind", "dismiss")], 2)


def ways_on(job: Job, video: Video | None) -> InlineKeyboardMarkup:
    """From a job that has a problem."""
    removal = [("Remove the video", f"delete:{video.match_id}:{video.id}")] if video else []
    return _keyboard([("Try again", f"retry:{job.id}"), *removal], 2)
