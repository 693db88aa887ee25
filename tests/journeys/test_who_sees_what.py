"""Every route, command and button, for each role. Nothing of a team reaches anyone outside it."""

import re
from base64 import b64encode

import httpx
from sqlalchemy import select

from matchreel.club.live import Button
from matchreel.library.tables import Row
from matchreel_bot.handlers import BUTTONS, COMMANDS
from matchreel_bot.state import BotState
from matchreel_web.routes import home_screen, media
from simulation.servers.bot_api import Person
from simulation.servers.club import eventually
from simulation.stocked_library import add_match
from simulation.two_teams import SECRETS, TELEGRAM_IDS, two_teams

WOMBATS = {"owner", "coach", "parent"}
UNCHANGING = ("teams", "children", "memberships", "matches", "videos", "notes", "reels", "shares")
UNCHANGING += ("takedowns", "taps")


def contents(library):
    with library.engine.connect() as connection:
        return {n: connection.execute(select(Row.metadata.tables[n])).all() for n in UNCHANGING}


def gives_away(text):
    return [secret for secret in SECRETS if secret in text]


def test_routes_and_screens(served, library, club, clip, phone):
    both = two_teams(library, club, clip)
    match, reel, (video,) = both.match, both.reel, both.match.videos
    root = served.start(TELEGRAM_TOKEN="").owners_link().partition("/in/")[0]
    cookies = {role: club.sign_ins.issue(both.member(role), "browser") for role in TELEGRAM_IDS}
    both.seen_by("coach").members.remove(both.member("removed").id, both.member("coach"))
    paths = [f"/reels/{reel.id}/{name}" for name in ("reel.mp4", "poster.jpg", "cuts.csv")]
    paths += [
        f"/videos/{video.fingerprint}/{n}" for n in ("1.jpg", "1-large.jpg", "0.mp4", "1-3.mp4")
    ]
    paths += [f"/matches/{match.id}/teams.jpg"]
    for_any_member = {"/r/{token}", "/r/{token}/{name}", "/crest.png", "/app.webmanifest"}
    for route in (*media.ROUTES, *home_screen.ROUTES):
        assert route.path in for_any_member or any(map(route.path_regex.match, paths))
    upload = {"Tus-Resumable": "1.0.0", "Upload-Length": "9"}
    upload["Upload-Metadata"] = f"match {b64encode(str(match.id).encode()).decode()}"
    for role, cookie in cookies.items():
        client = httpx.Client(
            base_url=root, cookies={"matchreel": cookie}, trust_env=False, timeout=60
        )
        refusal = 401 if role == "removed" else 404
        for path in paths:
            assert client.get(path).status_code == (200 if role in WOMBATS else refusal), (
                role,
                path,
            )
        answer = client.post("/uploads", headers=upload)
        assert answer.is_success == (role in WOMBATS)
        assert not gives_away(answer.text)

    outsider = both.member("outsider")
    lions = [add_match(library, outsider, clip), add_match(library, outsider, clip, match_id=None)]
    assert {own.team_id for own in lions} == {outsider.team_id}  # though the Wombats have that file
    phone.opens(f"{root}/in/{club.sign_ins.issue(outsider, 'link')}")
    screens = {
        "": "Matches",
        "club=": "Members",
        "live=": "Our goal",
        "season=soccer": "Season reel",
    }
    screens |= {f"match={match.id}{more}": "no longer here" for more in ("", "&details=")}
    screens |= {f"reel={reel.id}{more}": "no longer here" for more in ("", "&edit=", "&watch=")}
    for place, words in screens.items():
        phone.opens(f"{root}/?{place}").sees(words)
        phone.sees("free software")
        assert not gives_away(phone.page.inner_text("body")), place
    assert len(both.seen_by("outsider").matches.season(match.sport)) == len({m.id for m in lions})


def test_commands_and_buttons(served, library, club, clip):
    both = two_teams(library, club, clip)
    match, reel, wombats = both.match.id, both.reel.id, both.seen_by("coach")
    coach, parent, child = (
        both.member("coach"),
        both.member("parent"),
        wombats.teams.get().roster[0].id,
    )
    tap = wombats.live.tap(coach, Button("Our goal", "goal", "us"))
    wombats.notes.add(
        both.match, wombats.notes.read("1' goal Quentin", both.match.sport, None).notes
    )
    wombats.members.remove(both.member("removed").id, coach)
    code, token = wombats.invitations.make(coach), wombats.shares.link_to(coach, reel).token
    wombats.consent.take_down_stretch(parent, both.match, 11.5, 12)
    wombats.consent.told(*wombats.consent.untold())
    for_coaches = [
        *(f"{action}:{parent.id}" for action in ("member", "signin", "remove", "remove!")),
        *(f"coach:{parent.id}:1", f"uninvite:{code}", f"unshare:{token}", "group:-9:1"),
        *(f"hide:{child}:1", f"unenrol:{child}", f"unenrol!:{child}", "decide:1:uphold"),
        f"approve:{reel}:yes",
    ]
    for_the_team = [
        *(f"{action}:{match}" for action in ("match", "sports", "unnote", "unnote!", "deletable")),
        *(f"{action}:{match}" for action in ("delete", "delete!")),
        *(f"{action}:{reel}" for action in ("doubts", "retry", "resend", "down", "down!")),
        *(f"length:{match}:30", f"ask:{match}:4s", f"sport:{match}:tennis", f"unnote1:{match}:1"),
        *(f"team:{reel}:red", f"change:{reel}:longer", f"switch:{reel}:tennis", "say:this season"),
        *(f"scored:{reel}:1.0:yes", f"sort:4:{match}:{match}:same", "squad:1", "dismiss"),
        *(f"child:{child}", f"mine:{child}", "live:1:0", f"scorer:1:{tap}:{child}", "unlive:1"),
    ]
    for pattern in BUTTONS:
        assert any(re.fullmatch(pattern, data) for data in for_coaches + for_the_team), pattern
    before, people = contents(library), {r: Person(served.api, n) for r, n in TELEGRAM_IDS.items()}
    served.start()
    for role in ("outsider", "removed"):
        for data in for_coaches + for_the_team:
            people[role].presses(data)
        for text in (*(f"/{name}" for name in COMMANDS), "4s this season", "who scored?"):
            people[role].says(text)
    for data in for_coaches:
        people["parent"].presses(data)
    for role in ("owner", "coach"):
        for text in ("/matches", "/members", "/roster", "/team"):
            people[role].says(text)
    eventually(lambda: not served.api.undelivered and not BotState(club).inbox.all(), 0.5, 300)

    def heard(role):
        calls = served.api.sent(TELEGRAM_IDS[role])
        assert {call.method for call in calls} <= {"sendMessage", "editMessageText"}
        return " ".join(f"{call.text} {list(call.buttons)}" for call in calls)

    assert not gives_away(heard("outsider") + heard("removed"))
    assert "/in/" not in heard("parent")
    assert gives_away(heard("owner")) == gives_away(heard("coach")) == list(SECRETS)
    assert contents(library) == before
    assert [invitation.code for invitation in wombats.invitations.listed(coach)] == [code]
