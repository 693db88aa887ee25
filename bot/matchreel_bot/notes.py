"""Takes in match notes: typed, pasted, forwarded from the team's chat, or as a file."""

import asyncio
import re
import time
from pathlib import Path

from telegram import Document, InlineKeyboardMarkup, Message
from telegram.constants import MessageLimit

from matchreel.domain import limits
from matchreel.domain.errors import NotesError, RequestError
from matchreel.domain.match import HIGHLIGHT, Sport
from matchreel.domain.note import ANCHORS, When
from matchreel.library.match_notes import MatchNotes
from matchreel.library.matches import title
from matchreel.notes import files
from matchreel.notes.reader import read_notes
from matchreel.notes.report import note_words, report
from matchreel.notes.sheet import Sheet
from matchreel.requests.reader import parse_request
from matchreel_bot import buttons, texts
from matchreel_bot.club import Turn
from matchreel_bot.memory import Batch

LISTED = 20
BATCH_SECONDS = 20
"""Messages that are forwarded this close together get one reply, which grows."""
ASKING = re.compile(
    r"\b(?:(?:first|1st)(?![ -]?(?:half|goal))|only|then|reel|summar\w+|highlights|add|drop|keep"
    r"|won|lost|drew|trim|remove|delete|every|\d+ ?(?:s|secs?|seconds)|min\w* (?:of|with))\b"
    r"|\?\W*$|^\W*(?:clip )?\d+ (?:is|was|isn|wasn)",
    re.IGNORECASE,
)
MINUTE_MARK = re.compile(r"(?<!\d)(\d{1,3})(?:['\u2019]|\+\d)")
LONGEST_USUAL_MINUTES = 5
"""Up to this, "3 min goal" may be a reel's length. From then on it is a minute of the match."""


def notes_file_in(message: Message) -> Document | None:
    file = message.document
    named = file and Path(file.file_name or "").suffix.lower() in files.SUFFIXES
    return file if named or (file and str(file.mime_type).startswith("text/")) else None


def are_notes(text: str, sport: Sport) -> bool:
    """Tells "10 min corner" from "10 min corners", and "23' goal" from "2' goals first"."""
    notes = [note for note in read_notes(text, sport).notes if note.kind != HIGHLIGHT.name]
    if not notes or text.rstrip().endswith("?"):
        return False
    marked = MINUTE_MARK.match(text)
    no_length = marked and 60 * int(marked[1]) > limits.REEL_SECONDS
    named = notes[0].people and marked and not re.search(r"\b(?:of|only)\b|\w's", text)
    if no_length or named or (len(notes) > 1 and any(note.people for note in notes)):
        return True
    plurals = "|".join(kind.plural for kind in sport.kinds)
    if ASKING.search(text) or re.search(rf"\b(?:{plurals})\b(?!:)", text, re.IGNORECASE):
        return False
    try:
        message = parse_request(text, sport)
    except RequestError:
        return True
    late = marked or notes[0].when.seconds >= 60 * LONGEST_USUAL_MINUTES
    bare = re.match(r"\d*[05] (?!min)", text)  # "90 goal" may mean seconds
    return notes[0].kind in ANCHORS or bool(late and not message.corrections and not bare)


async def take_file(turn: Turn, document: Document) -> None:
    if (document.file_size or 0) > limits.NOTES_BYTES:
        raise NotesError(files.TOO_BIG)
    content = await (await document.get_file()).download_as_bytearray()
    await take_text(turn, files.text_in(bytes(content)))


async def take_text(turn: Turn, text: str) -> None:
    sport, match = turn.sport, turn.match
    filmed = MatchNotes(turn.club.library, sport.name).filmed_on(match) if match else None
    sheet = (await asyncio.to_thread(read_notes, text, sport, filmed=filmed)).usable()
    message, earlier = turn.club.memory.typed.get(turn.member.id, (None, ()))
    if match and message == turn.message:  # it has been edited
        stored = MatchNotes(turn.club.library, sport.name)
        for note_id in (key for key, note in stored.of(match.id).items() if note in earlier):
            stored.remove(match.id, note_id)
    turn.club.memory.typed[turn.member.id] = turn.message, sheet.notes
    await turn.say(_kept(turn, sheet), _offer(turn))


async def take_forwarded(turn: Turn, message: Message, text: str) -> None:
    assert message.forward_origin
    written, batches = message.forward_origin.date.astimezone(), turn.club.memory.batches
    sent = When("day", 3600 * written.hour + 60 * written.minute + written.second)
    batch = batches.get(turn.member.id, Batch())
    batch = batches[turn.member.id] = batch if time.time() - batch.at < BATCH_SECONDS else Batch()
    batch.lines += read_notes(text, turn.sport, sent=sent).lines
    reply = _kept(turn, Sheet(tuple(batch.lines)))
    if batch.reply:
        await turn.club.rewrite(turn.place, batch.reply, reply, _offer(turn))
    else:
        batch.reply = (await turn.say(reply, _offer(turn))).message_id
    batch.at = time.time()


async def show_notes(turn: Turn) -> None:
    match, sport = turn.club.matches.find(turn.conversation.match), turn.sport
    notes = MatchNotes(turn.club.library, sport.name).of(match.id) if match else {}
    if not match or not notes:
        await turn.say(texts.NO_NOTES)
        return
    listed = "\n".join(note_words(note, sport) for note in notes.values())
    *first, last = texts.pages(f"Notes of {title(match)}:\n{listed}", MessageLimit.MAX_TEXT_LENGTH)
    for page in first:
        await turn.say(page)
    await turn.say(last, buttons.choices("unnote", {match.id: "Remove these notes"}))


def file_waiting_notes(turn: Turn) -> None:
    """Gives them to the conversation's match, once it is clear which that is."""
    conversation, match = turn.conversation, turn.match
    if conversation.waiting_notes and match and not conversation.earlier_match:
        notes, conversation.waiting_notes = conversation.waiting_notes, []
        MatchNotes(turn.club.library, match.sport).add(match.id, notes)


def _kept(turn: Turn, sheet: Sheet) -> str:
    """Keeps the notes, and gives the reply."""
    conversation, match = turn.conversation, turn.match
    earlier = [note for note in conversation.waiting_notes if note not in sheet.notes]
    conversation.waiting_notes = [*earlier, *sheet.notes][-limits.NOTES_A_MATCH :]
    file_waiting_notes(turn)
    people = [name for note in sheet.notes for name in note.people]
    example = f"90s of {people[0].split()[0]}" if people else "2 min"
    if not sheet.notes:
        ending = texts.NO_NOTES
    elif conversation.waiting_notes or match is None:
        ending = "I will keep them for the match that you send next."
    else:
        ending = f'They are with {title(match)}. Now ask for a reel, such as "{example}".'
    listing = "\n".join(report(sheet, turn.sport, LISTED))
    return f"{texts.pages(listing, MessageLimit.MAX_TEXT_LENGTH - 300)[0]}\n\n{ending}"


def _offer(turn: Turn) -> InlineKeyboardMarkup | None:
    """The club's newest match, for notes that have none."""
    matches = turn.club.matches.all()
    if turn.match or not matches or not turn.conversation.waiting_notes:
        return None
    return buttons.choices("match", {matches[0].id: f"They are for {title(matches[0])}"})
