"""The keyboards. A button's data is an action and its arguments, with colons between."""

from collections.abc import Iterable

from telegram import InlineKeyboardButton, InlineKeyboardMarkup

LENGTHS = {"30 s": 30, "60 s": 60, "2 min": 120, "3 min": 180}
RANKINGS = {
    "The best bits": "",
    "Attacks": "attacks first",
    "Goals only": "only goals",
    "Corners": "corners first",
    "Our attacks": "our attacks",
    "Our defending": "our defending",
}
CHANGES = {
    "Longer": "longer",
    "Shorter": "shorter",
    "Vertical": "vertical",
    "Our team": "our attacks",
}


def _keyboard(buttons: Iterable[tuple[str, str]], columns: int) -> InlineKeyboardMarkup:
    keys = [InlineKeyboardButton(label, callback_data=data) for label, data in buttons]
    return InlineKeyboardMarkup([keys[at : at + columns] for at in range(0, len(keys), columns)])


def lengths(match: int) -> InlineKeyboardMarkup:
    return _keyboard(((label, f"length:{match}:{n}") for label, n in LENGTHS.items()), 4)


def rankings(match: int, seconds: int) -> InlineKeyboardMarkup:
    return _keyboard(
        ((label, f"ask:{match}:{seconds}s {ask}") for label, ask in RANKINGS.items()), 2
    )


def same_or_new(user: int, match: int, earlier: int) -> InlineKeyboardMarkup:
    answers = {"Same match": "same", "A new match": "new"}
    return _keyboard(
        ((label, f"sort:{user}:{match}:{earlier}:{word}") for label, word in answers.items()), 2
    )


def teams(reel: str, names: Iterable[str]) -> InlineKeyboardMarkup:
    return _keyboard(((f"We're in {name}", f"team:{reel}:{name}") for name in names), 2)


def changes(reel: str) -> InlineKeyboardMarkup:
    return _keyboard(((label, f"change:{reel}:{ask}") for label, ask in CHANGES.items()), 2)


def reel_behind(keyboard: InlineKeyboardMarkup) -> str | None:
    action, *arguments = str(keyboard.inline_keyboard[0][0].callback_data).split(":")
    return arguments[0] if action in ("change", "team") else None


def resend(reel: str) -> InlineKeyboardMarkup:
    return _keyboard([("Send it again", f"resend:{reel}")], 1)


def choices(action: str, labels: dict[int, str]) -> InlineKeyboardMarkup:
    return _keyboard(((label, f"{action}:{key}") for key, label in labels.items()), 1)


def confirmation(action: str, key: int, label: str) -> InlineKeyboardMarkup:
    return _keyboard([(label, f"{action}:{key}"), ("Never mind", "dismiss")], 2)
