"""The panel for a match's notes: type or paste them, pick a file, and see what was understood."""

import streamlit as st

from matchreel.club.values import ClubMatch
from matchreel_web.feedback import confirm, danger_button, refusals, toast
from matchreel_web.visit import Visit
from matchreel_web.widgets import Row, rows, say, tap_on

LISTED = 8


def show(visit: Visit, match: ClubMatch) -> None:
    stored, sport = visit.club.notes, match.sport
    say("Notes tell me who did what, so that you can ask for a reel of one player.", "faint")
    with st.form("notes", border=False, clear_on_submit=True):
        typed = st.text_area("Type or paste them", placeholder=sport.note_example)
        file = st.file_uploader("Or pick a chat export or a CSV file")
        sent = st.form_submit_button("Add the notes", width="stretch")
    with st.container(), refusals():
        texts: list[str | bytes] = [typed] if typed.strip() or not file else []
        for content in [*texts, *([file.getvalue()] if file else [])] if sent else ():
            sheet = stored.read(content, sport, match).usable()
            stored.add(match, sheet.notes)
            day = f", from the chat of {sheet.day}" if sheet.day else ""
            understood = f"Understood {len(sheet.notes)} of {len(sheet.lines)} lines{day}."
            say(understood, "note")
            toast(understood)
            for line in stored.unread(sheet, LISTED):
                say(line, "faint")

    if tap := tap_on("noted"):
        stored.remove(match, int(tap.id))
        toast("Removed the note")
    notes = stored.of(match)
    listed = [
        Row(at, stored.words(n, sport), opens=False, actions=("Remove",)) for at, n in notes.items()
    ]
    rows("noted", listed, at_once=LISTED)
    if len(notes) > 1 and danger_button("Remove all notes", "notes"):
        question = "Remove all of this match's notes? They go for everyone in the club."
        confirm(question, "Remove", lambda: stored.remove(match), "Removed the notes")
