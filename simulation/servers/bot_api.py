"""A Bot API that checks every request, and the people who write to the bot through it."""

import email.policy
import itertools
import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import parse_qsl, unquote

from simulation.servers import bot_rules

TOKEN = "123456:a-secret-that-must-never-be-logged"
BOT = {"id": 123456, "is_bot": True, "first_name": "Reels", "username": "club_reels_bot"}
CLOUD_BYTES = 20 * 2**20
PATIENCE_SECONDS = 120
TEXT_FIELDS = {"text", "caption", "file_id", "callback_query_id"}


@dataclass
class Call:
    """Something that the bot sent to a chat."""

    method: str
    fields: dict
    message: dict
    at: float

    @property
    def text(self):
        return self.fields.get("text") or self.fields.get("caption", "")

    @property
    def buttons(self):
        rows = self.fields.get("reply_markup", {}).get("inline_keyboard", [])
        return {key["text"]: key["callback_data"] for row in rows for key in row}


class BotApi:
    def __init__(self):
        self.calls, self.faults, self.files, self.blocked, self.left = [], [], {}, set(), []
        self.deleted, self.mishaps = [], {}
        """By method, what to run instead, once. It takes the exchange and the usual answer."""
        self.changed = threading.Condition()
        self._updates, self._times, self._ids = [], [], itertools.count(1)

    def number_messages_from(self, first):
        """For a bot that remembers earlier ones."""
        self._ids = itertools.count(first)

    def push(self, **update):
        with self.changed:
            self._updates.append({"update_id": next(self._ids), **update})
            self.changed.notify_all()

    def message(self, chat, sender, **content):
        kind = "private" if chat > 0 else "supergroup"
        heading = {"message_id": next(self._ids), "date": int(time.time()), "from": sender}
        return heading | {"chat": {"id": chat, "type": kind}} | content

    @property
    def undelivered(self):
        """The updates that the bot has not yet confirmed."""
        return list(self._updates)

    def sent(self, chat, method=None):
        return [c for c in self.calls if c.fields["chat_id"] == chat and method in (None, c.method)]

    def answer(self, exchange):
        path = unquote(exchange.path)
        if path.startswith(f"/file/bot{TOKEN}/"):
            return exchange.reply(200, self.files[path.rpartition("/")[2]])
        if not path.startswith(f"/bot{TOKEN}/"):
            return refuse(exchange, 401, "Unauthorized")
        method, fields = path.rpartition("/")[2], _fields(exchange)
        if faults := bot_rules.schema_faults(method, fields) + bot_rules.limit_faults(
            method, fields
        ):
            self.faults += faults
            return refuse(exchange, 400, f"Bad Request: {faults}")
        if fields.get("chat_id") in self.blocked:
            return refuse(exchange, 403, "Forbidden: bot was blocked by the user")
        if method == "getFile" and fields["file_id"] not in self.files:
            return refuse(exchange, 400, "Bad Request: file is too big")
        if mishap := self.mishaps.pop(method, None):
            return mishap(exchange, lambda: self._result(method, fields))
        return exchange.reply(
            200, json.dumps({"ok": True, "result": self._result(method, fields)}).encode()
        )

    def _result(self, method, fields):
        with self.changed:
            if method == "getUpdates":
                self._updates[:] = [
                    u for u in self._updates if u["update_id"] >= fields.get("offset", 0)
                ]
                self.changed.wait_for(lambda: self._updates, min(2, fields.get("timeout", 0)))
                return self._updates[:100]
            if method.startswith(("send", "edit")):
                return self._deliver(method, fields)
        if method == "getFile":
            name, content = fields["file_id"], self.files[fields["file_id"]]
            path = f"videos/{name}" if isinstance(content, bytes) else str(content)
            return {"file_id": name, "file_unique_id": name, "file_path": path}
        if method == "deleteMessage":
            self.deleted.append((fields["chat_id"], fields["message_id"]))
        if method == "leaveChat":
            self.left.append(fields["chat_id"])
        return BOT if method == "getMe" else True

    def _deliver(self, method, fields):
        chat, now = fields["chat_id"], time.monotonic()
        self.faults += bot_rules.rate_faults(self._times, chat, now)
        self._times.append((chat, now))
        message = self.message(
            chat, BOT, **{k: fields[k] for k in ("text", "caption", "reply_markup") if k in fields}
        )
        message["message_id"] = fields.get("message_id", message["message_id"])
        if method == "sendVideo":
            shape = {key: fields[key] for key in ("width", "height", "duration")}
            message["video"] = {"file_id": "sent", "file_unique_id": "sent", **shape}
        self.calls.append(Call(method, fields, message, now))
        self.changed.notify_all()
        return message


def refuse(exchange, status, description, **parameters):
    answer = {
        "ok": False,
        "error_code": status,
        "description": description,
        "parameters": parameters,
    }
    exchange.reply(status, json.dumps(answer).encode())


def _fields(exchange):
    body, kind = (
        exchange.rfile.read(int(exchange.headers["Content-Length"])),
        exchange.headers["Content-Type"],
    )
    fields = dict(parse_qsl(body.decode("latin-1")))
    if kind and kind.startswith("multipart"):
        form = email.message_from_bytes(
            f"Content-Type: {kind}\r\n\r\n".encode() + body, policy=email.policy.HTTP
        )
        fields = {}
        for part in form.iter_parts():
            content = part.get_payload(decode=True)
            name = part.get_param("name", header="content-disposition")
            fields[name] = content if part.get_filename() else content.decode()
    for key, value in list(fields.items()):
        if isinstance(value, str) and value.startswith("attach://"):
            fields[key] = fields.pop(value.removeprefix("attach://"))
        elif isinstance(value, str) and key not in TEXT_FIELDS:
            with suppress(ValueError):
                fields[key] = json.loads(value)
    return fields


class Person:
    """Someone in their private chat with the bot, or in a group."""

    def __init__(self, api, user_id, chat=None):
        self.api, self.chat, self._seen = api, chat or user_id, set()
        self.user = {"id": user_id, "is_bot": False, "first_name": f"Parent {user_id}"}

    def says(self, text=None, to=None, **content):
        """`to` is a `Call`, or a message, to reply to."""
        self._seen = set(map(id, self.api.calls))
        content |= {"text": text} if text else {}
        content |= {"reply_to_message": getattr(to, "message", to)} if to else {}
        message = self.api.message(self.chat, self.user, **content)
        self.api.push(message=message)
        return message

    def edits(self, message, text):
        self._seen = set(map(id, self.api.calls))
        self.api.push(edited_message=message | {"text": text, "edit_date": int(time.time())})

    def uploads(self, path, size=None, on_server_disk=False, **content):
        size, name = size or path.stat().st_size, f"file-{path.stem}"
        if on_server_disk or size <= CLOUD_BYTES:
            self.api.files[name] = path if on_server_disk else path.read_bytes()
        file = {"file_id": name, "file_unique_id": name, "file_name": path.name, "file_size": size}
        return self.says(video=file | {"width": 640, "height": 360, "duration": 12}, **content)

    def attaches(self, name, content):
        self.api.files[name] = content
        file = {"file_id": name, "file_unique_id": name, "file_name": name}
        return self.says(document=file | {"file_size": len(content)})

    def forwards(self, text, written_at):
        origin = {"type": "hidden_user", "sender_user_name": "Sam", "date": int(written_at)}
        return self.says(text, forward_origin=origin)

    def taps(self, call, label):
        self.presses(next(d for text, d in call.buttons.items() if label in text), call.message)

    def presses(self, data, message=None):
        """A button with this data."""
        self._seen = set(map(id, self.api.calls))
        message = message or self.api.message(self.chat, BOT, text="A question")
        query = {"id": str(time.time_ns()), "from": self.user, "chat_instance": "1"}
        self.api.push(callback_query=query | {"message": message, "data": data})

    def adds_the_bot(self):
        old, new = ({"user": BOT, "status": status} for status in ("left", "member"))
        change = {"from": self.user, "date": 1, "old_chat_member": old, "new_chat_member": new}
        self.api.push(my_chat_member=change | {"chat": {"id": self.chat, "type": "supergroup"}})

    def hears(self, text="", method=None):
        """The bot's first such message since this person last did anything."""

        def heard():
            fresh = [
                call for call in self.api.sent(self.chat, method) if id(call) not in self._seen
            ]
            return next((call for call in fresh if text in call.text), None)

        with self.api.changed:
            call = self.api.changed.wait_for(heard, PATIENCE_SECONDS)
        assert call, f"no {method or text!r} among {[c.text for c in self.api.sent(self.chat)]}"
        self._seen.add(id(call))
        return call

    def gets_a_reel(self):
        return self.hears(method="sendVideo")
