"""What the Bot API refuses: its published schema where that is at hand, and its limits."""

import json
from functools import cache

from simulation.shared import SHARED

SPEC = SHARED / "telegram" / "bot-api.json"
PLAIN_TYPES = {
    "Integer": int,
    "Float": (int, float),
    "Boolean": bool,
    "String": str,
    "InputFile": bytes,
}


@cache
def spec():
    return json.loads(SPEC.read_text()) if SPEC.exists() else None


def schema_faults(method, fields):
    if spec() is None:
        return []
    if method not in spec()["methods"]:
        return [f"no method {method}"]
    return _object_faults(method, spec()["methods"][method], fields)


def _object_faults(name, description, value):
    known = {field["name"]: field for field in description.get("fields", [])}
    faults = [f"{name} has no {key}" for key in value if key not in known]
    faults += [
        f"{name} needs {key}" for key, f in known.items() if f["required"] and key not in value
    ]
    return faults + [
        f"{name}.{key} is not {known[key]['types']}"
        for key in value.keys() & known.keys()
        if not any(_is_a(value[key], kind) for kind in known[key]["types"])
    ]


def _is_a(value, kind):
    if kind.startswith("Array of "):
        return isinstance(value, list) and all(_is_a(item, kind[9:]) for item in value)
    if kind in PLAIN_TYPES:
        return isinstance(value, PLAIN_TYPES[kind])
    return isinstance(value, dict) and not _object_faults(kind, spec()["types"][kind], value)


def limit_faults(method, fields):
    def units(key):
        return len(fields.get(key, "").encode("utf-16-le")) // 2

    rows = fields.get("reply_markup", {}).get("inline_keyboard", [])
    keys = [key for row in rows for key in row]
    checks = {
        "text too long": units("text") > (200 if method == "answerCallbackQuery" else 4096),
        "empty text": method in ("sendMessage", "editMessageText") and not units("text"),
        "caption too long": units("caption") > 1024,
        "too many buttons": len(keys) > 100 or any(len(row) > 8 for row in rows),
        "bad button data": any(not 1 <= len(key["callback_data"].encode()) <= 64 for key in keys),
        "video too big": len(fields.get("video", b"")) > 50 * 10**6,
        "thumbnail too big": len(fields.get("thumbnail", b"")) > 200_000,
        "video would show as a square": method == "sendVideo"
        and not {"width", "height", "duration", "thumbnail"} <= fields.keys(),
        "users' text could become markup": "parse_mode" in fields,
    }
    return [fault for fault, broken in checks.items() if broken]


def rate_faults(times, chat, now):
    """`times` lists (chat, time) of the messages so far. A little is allowed for uneven delays."""
    own = [at for to, at in times if to == chat]
    checks = {
        "over a message a second": sum(now - at < 2.5 for at in own) >= 3,
        "over 20 a minute in a group": chat < 0 and sum(now - at < 59 for at in own) >= 20,
        "over 30 a second": sum(now - at < 0.7 for _, at in times) >= 30,
    }
    return [fault for fault, broken in checks.items() if broken]
