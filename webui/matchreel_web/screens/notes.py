"""The panel for a match's notes: type or paste them, pick a file, and see what was understood."""

import streamlit as st

from matchreel.domain import limits
from matchreel.domain.match import Sport
from matchreel.library.match_notes import MatchNotes
from matchreel.library.tables import ClubMatch
from matchreel.notes import files
from matchreel.notes.reader import read_notes
from matchreel.notes.report import note_words, unread_lines
from matchreel_web.confirming import confirmed
from matchreel_web.parts import Row, rows, say
from matchreel_web.visit import Visit, refusals

LISTED = 8


def show(visit: Visit, match: ClubMatch, sport: Sport) -> None:
    stored = MatchNotes(visit.site.library, sport.name)
    say("Notes tell me who did what, so that you can ask for a reel of one player.", "faint")
    with st.form("notes", border=False, clear_on_submit=True):
        typed = st.text_area(
            "Type or paste them",
            placeholder="23' goal Mia\n45+2 pen saved\n2nd half 10 min corner",
        )
        file = st.file_uploader("Or pick a chat export or a CSV file")
        sent = st.form_submit_button("Add the notes", width="stretch")
    with st.container(), refusals():
        texts = [typed.encode()] if typed.strip() or not file else []
        for content in [*texts, *([file.getvalue()] if file else [])] if sent else ():
            text = files.text_in(content[: limits.NOTES_BYTES + 1]) if content else ""
            sheet = read_notes(text, sport, filmed=stored.filmed_on(match)).usable()
            stored.add(match.id, sheet.notes)
            day = f", from the chat of {sheet.day}" if sheet.day else ""
            say(f"Understood {len(sheet.notes)} of {len(sheet.lines)} lines{day}.", "note")
            for line in unread_lines(sheet, LISTED):
                say(line, "faint")

    if tap := st.session_state.get("noted", {}).get("tap"):
        stored.remove(match.id, int(tap["id"]))
    notes = stored.of(match.id)
    listed = [
        Row(at, note_words(n, sport), opens=False, action="Remove") for at, n in notes.items()
    ]
    rows("noted", listed, at_once=LISTED)
    if len(notes) > 1 and confirmed("Remove all notes", "They go for everyone in the club."):
        stored.remove(match.id)
        st.rerun()
