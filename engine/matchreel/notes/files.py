"""From a file of notes to its text."""

import io
import zipfile
from pathlib import Path

from charset_normalizer import from_bytes

from matchreel.domain import limits
from matchreel.domain.errors import NotesError

SUFFIXES = (".txt", ".csv", ".tsv", ".json", ".html", ".htm", ".md", ".zip")
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
DOCUMENTS = (b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0")
NOT_TEXT = "I cannot read that as notes, so save it as plain text or CSV, or paste its lines."
TOO_BIG = "Notes can be 10 MB at most, so export the chat without media, or paste the match's part."


def text_in_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return text_in(file.read(limits.NOTES_BYTES + 1))
    except OSError:
        raise NotesError(f"I cannot open the notes in {path}, so check the file's name.") from None


def text_in(content: bytes) -> str:
    if content.startswith(b"PK\x03\x04") and len(content) <= limits.NOTES_BYTES:
        content = _chat_in(content)
    if len(content) > limits.NOTES_BYTES:
        raise NotesError(TOO_BIG)
    decoded = from_bytes(content, cp_isolation=ENCODINGS, threshold=1).best()
    if decoded is None or content.startswith(DOCUMENTS) or "\0" in str(decoded):
        raise NotesError(NOT_TEXT)
    return str(decoded)


def _chat_in(archive: bytes) -> bytes:
    """WhatsApp exports a chat as a text file in a ZIP."""
    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as files:
            texts = [file for file in files.infolist() if file.filename.endswith(".txt")]
            with files.open(max(texts, key=lambda file: file.file_size)) as chat:
                return chat.read(limits.NOTES_BYTES + 1)
    except Exception:  # zipfile passes on the errors of each decompressor
        raise NotesError(NOT_TEXT) from None
