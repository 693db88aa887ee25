"""Reading match notes, as people write and save them."""

import io
import json
import zipfile
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import notes as commentary
from matchreel.domain import limits
from matchreel.domain.errors import NotesError
from matchreel.notes.files import text_in
from matchreel.notes.reader import read_notes
from matchreel.notes.repeats import without_repeats
from matchreel.notes.report import note_words, report
from matchreel.sports.soccer import SPORT
from tests.conftest import needs_shared


def read(text, **options):
    notes = read_notes(text, SPORT, **options).notes
    return [note_words(note, SPORT) for note in notes]


LINES = {
    "23' goal Mia": "23' goal, Mia",
    "23\u2019 Goal \u2013 Mia Novak": "23' goal, Mia Novak",
    "23&#39; goal&nbsp;<b>Mia</b>": "23' goal, Mia",
    "23 goal mia": "23' goal, Mia",
    "23' GOAL MIA": "23' goal, Mia",
    "23rd minute: Mia scores!": "23' goal, Mia",
    "Mia scored in the 23rd minute": "23' goal, Mia",
    "min 23 goal Mia": "23' goal, Mia",
    "goal Mia 23": "23' goal, Mia",
    "- 23min \u26bd Mia": "23' goal, Mia",
    "1. 23' goal Mia": "23' goal, Mia",
    "23. goal Mia": "23' goal, Mia",
    "23' GOOOAAAL Zoë!!!": "23' goal, Zoë",
    "23' gaol Mia": "23' goal, Mia",
    "23' gole Mia": "23' goal, Mia",
    "23' 1-0 Mia": "23' goal, Mia",
    "23' goal Mia (2-1)": "23' goal, Mia",
    "23' goal #7 Mia": "23' goal, Mia",
    "23' assist Zoe, goal Mia": "23' goal, Mia, Zoe",
    "23' goal Mia, assist Zoe": "23' goal, Mia, Zoe",
    "23' Mia heads in from a corner": "23' goal (corner), Mia",
    "23' pen scored Mia": "23' goal (penalty), Mia",
    "23' goal Anne-Marie O'Neil": "23' goal, Anne-Marie O'Neil",
    "23' goal Jan de Vries": "23' goal, Jan de Vries",
    "23' goal Мария": "23' goal, Мария",
    "23' goal Will": "23' goal, Will",
    "23' they scored": "23' goal for them",
    "23' goal for blue": "23' goal for blue",
    "23' own goal": "23' goal",
    "45+2 pen saved": "45+2' save (penalty)",
    "45'+2' penalty missed": "45+2' penalty",
    "90 + 3 corner": "90+3' corner",
    "2nd half 10 min corner": "2nd half 10' corner",
    "10 mins into the second half, korner": "2nd half 10' corner",
    "31' cornr Connor": "31' corner, Connor",
    "31' goal kick": "31' goal kick",
    "31' goalkick": "31' goal kick",
    "31' Goal-kick Gail": "31' goal kick, Gail",
    "31' nearly a goal": "31' chance",
    "31' Mia almost scored": "31' chance, Mia",
    "31' should have been a goal": "31' chance",
    "31' goal disallowed": "31' chance",
    "31' no goal, offside": "31' chance",
    "31' Mia scores but offside": "31' chance, Mia",
    "31' shot on goal Mia": "31' chance, Mia",
    "31' open goal missed": "31' chance",
    "31' Mia hits the post": "31' chance, Mia",
    "31' Mia's shot saved": "31' chance (save), Mia",
    "31' shot into the top corner saved": "31' chance (save)",
    "31' great save Zoe": "31' save, Zoe",
    "31' goal saved": "31' save",
    "31' goal line clearance Zoe": "31' defensive play, Zoe",
    "31' Zoe in goal": "31' highlight, Zoe",
    "31' yellow card Sam": "31' card, Sam",
    "31' yellow Sam": "31' card, Sam",
    "31' red card": "31' card",
    "31' Sam booked": "31' card, Sam",
    "31' sub Ana on for Mia": "31' substitution, Ana, Mia",
    "31' substitusion": "31' substitution",
    "31' free-kick": "31' free kick",
    "31' penalti": "31' penalty",
    "31' great tackle by Mia": "31' defensive play, Mia",
    "31' Cole": "31' highlight, Cole",
    "23 james scored": "23' goal, James",
    "goal 23 Mia": "23' goal, Mia",
    "1. goal Mia 23": "23' goal, Mia",
    "23m goal Mia": "23' goal, Mia",
    "goal Mia from 20m 35'": "35' goal, Mia",
    "goal Mia 5 min after half time": "2nd half 5' goal, Mia",
    "23' Hope scores": "23' goal, Hope",
    "23' lucky goal Mia": "23' goal, Mia",
    "23' Mia gets her goal": "23' goal, Mia",
    "23' Zoe crosses, Mia scores": "23' goal, Mia, Zoe",
    "23' Zoe to Mia, goal": "23' goal, Mia, Zoe",
    "23' own goal Mia": "23' goal",
    "23' goal Sam White": "23' goal, Sam White",
    "23' goal Mia K": "23' goal, Mia K",
    "Tom Smith: 23' goal Mia": "23' goal, Mia",
    "23' Mia shot over the goal": "23' chance, Mia",
    "23' goal-saving tackle by Mia": "23' defensive play, Mia",
    "23' goal not given": "23' chance",
    "23' goal Mia - offside": "23' chance, Mia",
    "23' 2-1 down, Mia shot": "23' chance, Mia",
    "23' nice 1-2 Mia and Zoe": "23' highlight, Mia, Zoe",
    "23' Mia, who has scored five times this season, shoots wide again": "23' chance, Mia",
    "23' GOAL! Mia turns it in, moments after having one disallowed by VAR": "23' goal, Mia",
    "12:05 goal Mia": "12:05 goal, Mia",
    "2:35 pm goal Mia": "14:35 goal, Mia",
    "goal Mia at 12:05 in the video": "12:05 in the video goal, Mia",
    "kick-off at 2:15": "2:15 kick-off",
    "KO 10am": "10:00 kick-off",
    "second half starts at 48:10 in the video": "2nd half 48:10 in the video kick-off",
    "video starts at 5'": "5' the video starts",
}


@pytest.mark.parametrize(("line", "meaning"), LINES.items())
def test_a_loose_line(line, meaning):
    assert read(line) == [meaning]


@pytest.mark.parametrize(
    "line",
    [
        "Pitch 3",
        "12 Sept Rovers 3-1 Town",
        "3 goals for Mia",
        "goal Mia 2 min before half time",
        "Q3 5' goal Mia",
        "60' FT 2-1, goals from Mia and Zoe",
        "57' Rovers lead 3-1 and are keeping the ball well now, with Town looking for an equaliser",
    ],
)
def test_these_have_a_number_and_no_event_at_it(line):
    assert read(line) == []


def test_several_events_on_a_line():
    assert read("Goals: Mia 23', 31', Zoe 41'") == [
        "23' goal, Mia",
        "31' goal, Mia",
        "41' goal, Zoe",
    ]
    assert read("5' corner, 12' shot Mia; 20' save") == ["5' corner", "12' chance, Mia", "20' save"]


@pytest.mark.parametrize(
    "text",
    [
        "23' goal Mia. 31' goal Zoe.",
        "23 goal Mia, 31 goal Zoe",
        "Goals: Mia 23, Zoe 31",
        "Scorers: Mia 23', Zoe 31'",
        "Goals\nMia 23'\nZoe 31'",
        "Rovers 2-1 Town (HT 1-0)\n23' goal Mia\n31' goal Zoe\nFT 2-1 (HT 1-0)",
        "Minute,Assist,Scorer\n23,,Mia\n31,,Zoe",
        "Min,Event,Player,Outcome\n23,Shot,Mia,Goal\n31,Goal,Zoe,",
        "Min,Event,Player,Notes\n23,Goal,Mia,he should have saved\n31,Goal,Zoe,chance taken well",
        "Date,Minute,Scorer\n5/9/26,3,Ana\n5/9/26,4,Ana\n12/9/26,23,Mia\n12/9/26,31,Zoe",
        "It was a slow start on a wet day. In the 23rd minute, Mia scored from close range. "
        "The visitors were then stunned when Zoe scored in the 31st minute.",
    ],
)
def test_two_goals_however_they_are_listed(text):
    assert read(text) == ["23' goal, Mia", "31' goal, Zoe"]


def test_only_a_bare_name_takes_the_event_before_it():
    assert read("23' goal Mia, 31' Zoe injured") == ["23' goal, Mia", "31' highlight, Zoe"]
    assert read("Goals: Mia 23', 45+2' (pen)")[1] == "45+2' goal (penalty), Mia"


def test_a_goal_counts_once_however_the_chat_goes_on():
    said = {
        32: "Goal Mia from 20m! \u200eimage omitted",
        36: "Just seen this, great goal Mia!",
        44: "Who scored",
        45: "1-0",
        47: "Come on girls get a goal",
        48: "Go Rovers \u26bd",
        50: "They scored 1-1",
        51: "Zoe scores!! 2-1, last 5 mins now",
        55: "3-1",
        58: "Brilliant 3-1 win girls! Putting the nets away",
    }
    chat = "\n".join(f"12/09/2026, 10:{minute} - Sam: {text}" for minute, text in said.items())
    notes = without_repeats(read_notes(chat, SPORT).notes, SPORT)
    assert [note_words(note, SPORT) for note in notes] == [
        "10:32 goal, Mia",
        "10:50 goal for them",
        "10:51 goal, Zoe",
        "10:55 goal",
    ]


def test_day_and_month_are_the_way_round_that_the_chat_shows():
    days = {"09/05": "Mia", "05/09": "Zoe", "20/09": "Ana"}
    chat = "\n".join(f"{day}/2026, 10:30 - Sam: goal {name}" for day, name in days.items())
    assert read(chat, filmed=date(2026, 5, 9)) == ["10:30 goal, Mia"]
    assert read(chat, filmed=date(2026, 9, 7)) == ["10:30 goal, Zoe"]  # exported two days later


def test_minutes_that_start_again_after_half_time():
    assert read("5' goal\nHT 1-0\n3' corner\nFT 1-0") == ["5' goal", "2nd half 3' corner"]
    assert read("First half\n5' goal\nSecond half:\n9' save") == ["5' goal", "2nd half 9' save"]


def test_the_report_says_which_lines_were_not_understood_and_why():
    sheet = read_notes("Rovers v Town\n23' goal Mia\nZoe scored too", SPORT)
    assert report(sheet, SPORT) == [
        "Understood 1 note:",
        "  23' goal, Mia",
        "Not understood (2):",
        '  "Zoe scored too": no time',
        '  "Rovers v Town": no event',
    ]
    with pytest.raises(NotesError, match='"Zoe scored too" has no time'):
        read_notes("Zoe scored too", SPORT).usable()


CHAT = [
    (5, 10, 5, "What a goal by Ana"),
    (12, 9, 12, "Who is in goal today?"),
    (12, 9, 30, "Drive safe, and bring a short sleeved shirt"),
    (12, 14, 0, "Kicked off"),
    (12, 14, 9, "Come on, we need a goal"),
    (12, 14, 23, "GOAL Mia!"),
    (12, 14, 23, "What a goal \U0001f389"),
    (12, 14, 24, "1-0"),
    (12, 14, 26, "still 1-0"),
    (12, 14, 31, "great save by Zoe"),
    (12, 14, 33, "32' corner"),
    (12, 14, 46, "HT 1-0"),
    (13, 8, 15, "Mia's goal yesterday was great"),
]
STAMPS = {
    "iPhone": "\u200e[{d:02}/09/2026, {h:02}:{m:02}:07] Sam Hall: {text}",
    "Android": "{d:02}/09/2026, {h:02}:{m:02} - +44 7700 900123: {text}",
    "American": "9/{d}/26, {h12}:{m:02}\u202f{half} - Sam: {text}",
    "German": "{d:02}.09.26, {h:02}:{m:02} - Sam: {text}",
    "browser": "[{h:02}:{m:02}, {d:02}/09/2026] Sam: {text}",
    "Telegram": "Sam Hall, [{d:02}.09.2026 {h:02}:{m:02}]\n{text}\n",
    "Telegram on a Mac": "Sam, [Sep {d}, 2026 at {h12}:{m:02}:07 {half}]:\n{text}\n",
    "Telegram's page": '<div class="message"><div class="initials">SH</div><div class="body">'
    '<div class="pull_right date details" title="{d:02}.09.2026 {h:02}:{m:02}:07 UTC+01:00">'
    '{h}:{m:02}</div><div class="from_name">Sam Hall</div><div class="text">\n{text}\n</div></div>',
}


def chat(stamp):
    return "\n".join(
        stamp.format(d=d, h=h, m=m, h12=(h - 1) % 12 + 1, half="AP"[h >= 12] + "M", text=text)
        for d, h, m, text in CHAT
    )


def zipped(text):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_chat.txt", text)
    return content.getvalue()


def telegram_json():
    messages = [
        {"date": f"2026-09-{d:02}T{h:02}:{m:02}:07", "from": "Sam", "text": [{"text": text}, ""]}
        for d, h, m, text in CHAT
    ]
    return json.dumps({"name": "Rovers", "messages": messages}, indent=1)


@pytest.mark.parametrize(
    "content",
    [
        *(pytest.param(chat(stamp).encode(), id=name) for name, stamp in STAMPS.items()),
        pytest.param(zipped(chat(STAMPS["iPhone"])), id="zip"),
        pytest.param(telegram_json().encode(), id="json"),
    ],
)
def test_a_chat_gives_the_match_days_events_once_each(content):
    notes = without_repeats(read_notes(text_in(content), SPORT).notes, SPORT)
    assert sorted(note_words(note, SPORT) for note in notes) == [
        "14:00 kick-off",
        "14:23 goal, Mia",
        "14:31 save, Zoe",
        "32' corner",
    ]


@pytest.mark.parametrize("stamp", STAMPS.values(), ids=STAMPS)
def test_the_recordings_date_picks_the_day(stamp):
    assert read(chat(stamp), filmed=date(2026, 9, 5)) == ["10:05 goal, Ana"]


TABLES = [
    "minute,event,player\n23,goal,Zoë\n45+2,corner,",
    'Rovers v Town;;\n;;\nMin;Type;Name\n"23";"Goal";"Zoë"\n;;\n45+2;Corner;',
    "sep=;\nPlayer;Event;Minute\nZoë;goal;23,0\n;corner kick;45+2",
    "Time\tNotes\n23'\tZoë scores, at last\n45+2'\tcorner",
    "minute,added,type,scorer\n23.0,,goal,Zoë\n45,2,corner,-",
    "23,goal,Zoë\n45+2,corner,",
    "| Minute | Event | Player |\n| 23 | goal | Zoë |\n| 45+2 | corner | |",
]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_table_as_spreadsheets_save_it(table, encoding):
    content = table.replace("\n", "\r\n").encode(encoding)
    assert read(text_in(content)) == ["23' goal, Zoë", "45+2' corner"]


PAGE = [
    ("52'", "Substitution, Town. Ana Silva replaces Kim Lee."),
    ("46'", "Second half begins. Rovers 1, Town 0."),
    ("45'+2'", "Kim Lee (Town) is shown the yellow card for a bad foul on the edge of the box."),
    (
        "23'",
        "Goal!\nGoal! Rovers 1, Town 0. Mia Novak (Rovers) shoots into the bottom left corner.",
    ),
    ("9'", "Attempt missed. Ana Silva (Town) heads towards goal, but it misses the top corner."),
]


@pytest.mark.parametrize(
    "page",
    [
        "\n".join(f"{minute}\n{text}" for minute, text in PAGE),
        "<html><script>var goal = '12 min goal'</script><ul>"
        + "".join(f"<li><span>{minute}</span><p>{text}</p></li>" for minute, text in PAGE),
    ],
    ids=["copied", "saved"],
)
def test_a_commentary_page(page):
    assert read(page) == [
        "2nd half 52' substitution, Ana Silva, Kim Lee",
        "2nd half 46' kick-off",
        "45+2' card, Kim Lee",
        "23' goal, Mia Novak",
        "9' chance, Ana Silva",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7 23' goal", "plain text or CSV"),
        (b"PK\x03\x04 a spreadsheet", "plain text or CSV"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0\x81", "plain text or CSV"),
        (b"x" * (limits.NOTES_BYTES + 1), "10 MB"),
        (zipped("x" * (limits.NOTES_BYTES + 1)), "10 MB"),
        (b'{"chats": []}', "not one Telegram chat"),
        (b"5' corner\n" * (limits.NOTES_A_MATCH + 1), "1000 notes"),
        (b'minute,event,player\n23,goal,"Mia\n31,goal,Zoe', "stray quote"),
        (b"", "I found no notes"),
    ],
    ids=range(9),
)
def test_refusals(content, cause):
    with pytest.raises(NotesError, match=cause):
        read_notes(text_in(content), SPORT).usable()


@given(st.lists(st.sampled_from([*"'+:,;-.\"[]\n ", "23", "goal", "min", "HT", "Mia", "time"])))
def test_any_jumble_is_reported_line_by_line(pieces):
    sheet = read_notes("".join(pieces), SPORT)
    assert all(bool(line.note) != bool(line.why_not) for line in sheet.lines)
    assert all(note.when.seconds >= 0 for note in sheet.notes)


@needs_shared
def test_real_commentary():
    right, typed, false, others = commentary.counts(commentary.commentary(), commentary.read_as)
    assert right >= 0.9 * typed > 80
    assert false <= 0.01 * others
