"""Takes in match notes: typed, pasted, forwarded from the team's chat, or as a file."""

import asyncio
import time
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from telegram import Document, InlineKeyboardMarkup, Message
from telegram.constants import MessageLimit

from matchreel.club.notes import Notes
from matchreel.domain import limits
from matchreel.domain.errors import NotesError
from matchreel.domain.note import Note
from matchreel.notes.sheet import Sheet
from matchreel_bot import keyboards, texts
from matchreel_bot.state import ForwardedNotes
from matchreel_bot.turn import Turn, command_in, words_of

LISTED, REMOVABLE = 20, 6
BATCH_SECONDS = 20
"""Messages that are forwarded this close together get one reply, which grows."""


def notes_file_in(message: Message) -> Document | None:
    """In a group, "/notes" may answer the file."""
    replied = message.reply_to_message if command_in(message)[0] == "notes" else None
    file = message.document or (replied.document if replied else None)
    named = file and Path(file.file_name or "").suffix.lower() in Notes.file_suffixes
    return file if named or (file and str(file.mime_type).startswith("text/")) else None


async def notes_command(turn: Turn) -> None:
    replied = turn.message.reply_to_message
    text = turn.text or (words_of(replied) if replied else "")
    await (_take(turn, text) if text else _show(turn))


async def take_file(turn: Turn) -> None:
    document = notes_file_in(turn.message)
    assert document
    if (document.file_size or 0) > limits.NOTES_BYTES:
        raise NotesError(Notes.too_big)
    await _take(turn, bytes(await (await document.get_file()).download_as_bytearray()))


async def take_if_notes(turn: Turn) -> bool:
    if found := not command_in(turn.message)[0] and Notes.are_notes(turn.text, turn.sport):
        await _take(turn, turn.text)
    return found


async def take_forwarded(turn: Turn) -> None:
    assert turn.message.forward_origin
    written, batches = turn.message.forward_origin.date.astimezone(), turn.chats.state.forwarded
    sheet = turn.club.notes.read(turn.text, turn.sport, None, written)
    batch = batches.get(turn.user)
    if batch and time.time() - batch.at < BATCH_SECONDS:
        batch.sheet = replace(sheet, lines=batch.sheet.lines + sheet.lines)
    else:
        batch = batches[turn.user] = ForwardedNotes(sheet)
    reply = _keep(turn, batch.sheet)
    if batch.reply:
        await turn.chats.rewrite(turn.place, batch.reply, reply, _offer(turn))
    else:
        batch.reply = (await turn.say(reply, _offer(turn))).message_id
    batch.at = time.time()


async def confirm_removal(turn: Turn, match_id: str) -> None:
    keyboard = keyboards.confirmation(f"unnote!:{match_id}", "Remove")
    await turn.say("Remove all of that match's notes, for everyone?", keyboard)


async def remove_all(turn: Turn, match_id: str) -> None:
    turn.club.notes.remove(match := turn.choose_match(match_id))
    await turn.rewrite(f"{match.title} has no notes now.")


def file_waiting_notes(turn: Turn) -> None:
    """Gives them to the conversation's match, once it is clear which that is."""
    conversation = turn.conversation
    if conversation.waiting_notes and not conversation.earlier_match and (match := turn.match):
        notes, conversation.waiting_notes = conversation.waiting_notes, []
        turn.club.notes.add(match, notes)


async def _take(turn: Turn, content: str | bytes) -> None:
    notes, match, typed = turn.club.notes, turn.match, turn.chats.state.typed_notes
    sheet = (await asyncio.to_thread(notes.read, content, turn.sport, match)).usable()
    message, earlier = typed.get(turn.user, (None, ()))
    if match and message == turn.message.message_id:  # it has been edited
        for note_id in (key for key, note in notes.of(match).items() if note in earlier):
            notes.remove(match, note_id)
    typed[turn.user] = turn.message.message_id, sheet.notes
    await turn.say(_keep(turn, sheet), _offer(turn) or _removals(turn, sheet.notes))


def _removals(turn: Turn, notes: Collection[Note]) -> InlineKeyboardMarkup | None:
    """A button for each of a few notes that the match now has."""
    if not (match := turn.match) or len(notes) > REMOVABLE:
        return None
    stored = turn.club.notes.of(match).items()
    labels = {
        f"{match.id}:{key}": f"Remove {Notes.words(note, match.sport)}"
        for key, note in stored
        if note in notes
    }
    return keyboards.choices("unnote1", labels)


async def remove_one(turn: Turn, match_id: str, note_id: str) -> None:
    match = turn.club.matches.get(int(match_id))
    if note := turn.club.notes.of(match).get(int(note_id)):
        turn.club.notes.remove(match, int(note_id))
    await turn.say(f"Removed {Notes.words(note, match.sport)}." if note else "That note has gone.")


async def _show(turn: Turn) -> None:
    match = turn.club.matches.find(turn.conversation.match)
    if not (match and (notes := turn.club.notes.of(match))):
        await turn.say(texts.no_notes(turn.sport))
        return
    listed = "\n".join(Notes.words(note, match.sport) for note in notes.values())
    *first, last = texts.pages(f"Notes of {match.title}:\n{listed}", MessageLimit.MAX_TEXT_LENGTH)
    for page in first:
        await turn.say(page)
    await turn.say(last, keyboards.choices("unnote", {match.id: "Remove these notes"}))


def _keep(turn: Turn, sheet: Sheet) -> str:
    """Keeps the notes, and gives the reply."""
    conversation, match = turn.conversation, turn.match
    earlier = [note for note in conversation.waiting_notes if note not in sheet.notes]
    conversation.waiting_notes = [*earlier, *sheet.notes][-limits.NOTES_A_MATCH :]
    file_waiting_notes(turn)
    people = [name for note in sheet.notes for name in note.people]
    example = f"90s of {people[0].split()[0]}" if people else "2 min"
    if not sheet.notes:
        ending = texts.no_notes(turn.sport)
    elif conversation.waiting_notes or match is None:
        ending = "I will keep them for the match that you send next."
    else:
        ending = f'They are with {match.title}. Now ask for a reel, such as "{example}".'
    listing = "\n".join(Notes.report(sheet, turn.sport, LISTED))
    return f"{texts.pages(listing, MessageLimit.MAX_TEXT_LENGTH - 300)[0]}\n\n{ending}"


def _offer(turn: Turn) -> InlineKeyboardMarkup | None:
    """The club's newest match, for notes that have none."""
    if turn.match or not (turn.conversation.waiting_notes and (matches := turn.club.matches.all())):
        return None
    return keyboards.choices("match", {matches[0].id: f"They are for {matches[0].title}"})
