"""Chat exports from phones in any locale give the notes of the English one."""

from datetime import date

import pytest

from matchreel.domain.errors import NotesError
from matchreel.notes.reader import read_notes
from matchreel.notes.report import note_words, report
from matchreel.sports.soccer import SPORT

FILMED = date(2025, 5, 17)
SAID = [
    (10, 14, 35, "goal Ava"),
    (10, 14, 50, "goal Ava"),
    (17, 11, 30, "kick off"),
    (17, 11, 42, "Goal Mia!"),
    (17, 12, 1, "corner"),
    (17, 13, 5, "goal zoe"),
    (20, 14, 35, "goal Eve"),
    (20, 14, 55, "goal Eve"),
]
NOTES = ["11:30 kick-off", "11:42 goal, Mia", "12:01 corner", "13:05 goal, Zoe"]
ARABIC, PERSIAN, DEVANAGARI, BENGALI, BURMESE = 0x660, 0x6F0, 0x966, 0x9E6, 0x1040
"""Each script's zero."""


def locale(pattern, periods=("", ""), zero=0x30, days_ahead=0):
    digits = {ord(str(digit)): zero + digit for digit in range(10)}
    return lambda day, hour, minute: pattern.format(
        d=day + days_ahead, H=hour, h=(hour - 1) % 12 + 1, m=f"{minute:02}", p=periods[hour >= 12]
    ).translate(digits)


LOCALES = {
    "French": locale("{d}/05/2025 à {H}:{m}"),
    "Canadian French": locale("2025-05-{d} {H} h {m}"),
    "Finnish": locale("{d}.5.2025 klo {H}.{m}"),
    "Danish": locale("{d}.05.25 {H:02}.{m}.07"),
    "Bulgarian": locale("{d}.05.25 \u0433., {H}:{m} ч."),
    "Hungarian": locale("2025. 05. {d}. {p} {h}:{m}", ("de.", "du.")),
    "German": locale("{d}.05.25, {h}:{m} {p}", ("vorm.", "nachm.")),
    "Spanish": locale("{d}/5/25, {h}:{m}\u202f{p}", ("a.\u00a0m.", "p.\u00a0m.")),
    "Portuguese": locale("{d} de mai. de 2025 às {h}:{m} {p}", ("da manhã", "da tarde")),
    "Greek": locale("{d}/5/25, {h}:{m} {p}", ("π.μ.", "μ.μ.")),
    "Turkish": locale("{d}.05.2025 {p} {h}:{m}", ("ÖÖ", "ÖS")),
    "Vietnamese": locale("{h}:{m} {p} {d}/05/2025", ("SA", "CH")),
    "Arabic": locale("{d}\u200f/5\u200f/2025\u060c {h}:{m} {p}", ("ص", "م"), ARABIC),
    "Hijri": locale("{d}\u200f/11\u200f/1446 هـ {h}:{m} {p}", ("ص", "م"), ARABIC, days_ahead=2),
    "Persian": locale("1404/2/{d}\u060c\u200f {H}:{m}", zero=PERSIAN, days_ahead=10),
    "Hindi": locale("{d}/5/25, {p} {h}:{m}", ("सुबह", "दोपहर"), DEVANAGARI),
    "Bengali": locale("{d}/5/25, {h}:{m} {p}", ("AM", "PM"), BENGALI),
    "Burmese": locale("{d}/5/25 {H}:{m}", zero=BURMESE),
    "Thai": locale("{d}/5/68 {H}:{m} น."),
    "Thai in full": locale("{d}/5/2568 BE {H}:{m}"),
    "Chinese": locale("2025/5/{d} {p}{h}:{m}", ("上午", "下午")),
    "Taiwanese": locale("114/5/{d} {p}{h}:{m}", ("上午", "中午")),
    "Japanese": locale("2025年5月{d}日 {p}{h}時{m}分", ("午前", "午後")),
    "Reiwa": locale("R7/05/{d} {H}:{m}"),
    "Korean": locale("2025. 5. {d}. {p} {h}:{m}", ("오전", "오후")),
    "unknown month": locale("{d} Xyzzy 2025, {H}:{m}"),
}
APPS = {
    "Android": "{} - Rowan Quill: {}",
    "iPhone": "\u200e[{}] ~\u202fRowan Quill: {}",
    "older iPhone": "{}: Rowan Quill: {}",
    "right to left": "\u200f[{}] \u202aRowan Quill\u202c: \u200f{}",
    "Telegram": "Rowan Quill, [{}]\n{}\n",
}


def read(text, **options):
    return [note_words(note, SPORT) for note in read_notes(text, SPORT, **options).notes]


@pytest.mark.parametrize("app", APPS.values(), ids=APPS)
@pytest.mark.parametrize("stamp", LOCALES.values(), ids=LOCALES)
def test_any_locales_stamps(stamp, app):
    chat = "\n".join(app.format(stamp(*time), text) for *time, text in SAID)
    assert read(chat, filmed=FILMED) == NOTES


@pytest.mark.parametrize(
    "message",
    [
        "goal mia <This message was edited>",
        "goal mia <Diese Nachricht wurde bearbeitet.>",
        "goal mia \u200e<Ce message a été modifié>",
        "goal mia \uff1cこのメッセージは編集されました\uff1e",
        "goal mia \u200eBild weggelassen",
        "goal mia \u200fلم يتم إدراج الصورة",
        "goal mia \u200e<Anhang: 00000012-PHOTO-2025-05-17-14-42-07.jpg>",
        "IMG-20250517-WA0001.jpg (fichier joint)\ngoal mia",
        "Best save.mp4 (archivo adjunto)\ngoal mia",
        "<Médias omis>\ngoal mia",
        "[In reply to Tamsin, great save]\ngoal mia",
    ],
)
def test_what_the_app_adds_is_not_read(message):
    chat = f"17/05/2025, 14:30 - Rowan: kick off\n17/05/2025, 14:42 - Rowan: {message}"
    assert read(chat) == ["14:30 kick-off", "14:42 goal, Mia"]


@pytest.mark.parametrize(
    "notice",
    [
        "Rowan: \u200eMissed voice call",
        "Rowan: \u200eDiese Nachricht wurde gelöscht.",
        "Rowan: Ce message a été supprimé",
        "Rowan: Se eliminó este mensaje.",
        'Rowan hat den Gruppennamen zu "Goal" geändert',
    ],
)
def test_the_apps_notices_are_no_notes(notice):
    chat = f"17/05/2025, 14:30 - Rowan: kick off\n17/05/2025, 14:42 - {notice}"
    assert read(chat) == ["14:30 kick-off"]


@pytest.mark.parametrize("stamp", ["17/05/2025, 2:42 qx", "17 05 2025 14 42", "17/05/2025, 14:5"])
def test_a_stamp_that_is_not_certain_is_reported_and_names_nobody(stamp):
    line = f"{stamp} - Rowan Quill: Goal Mia"
    sheet = read_notes(f"17/05/2025, 14:30 - Rowan Quill: kick off\n{line}", SPORT)
    assert report(sheet, SPORT)[1:] == [
        "  14:30 kick-off",
        "Not understood (1):",
        '  "Goal Mia": a time stamp that I cannot read for certain',
    ]
    with pytest.raises(NotesError, match="time stamp"):
        read_notes(line, SPORT).usable()


def test_an_ambiguous_date_is_read_the_way_that_has_the_match_day():
    chat = "5/3/25, 2:30 PM - Sam: goal Ava\n5/10/25, 2:30 PM - Sam: goal Mia"
    assert read(chat, filmed=date(2025, 5, 10)) == ["14:30 goal, Mia"]


def test_a_dated_title_does_not_make_loose_lines_a_chat():
    assert read("17/05/2025 kick-off 14:30 - Rovers: away\n23 goal Mia")[-1] == "23' goal, Mia"
