"""Teams, a child's reel, live taps and consent, from end to end."""

from playwright.sync_api import expect

from simulation.phone import Phone
from simulation.servers.bot_api import BOT, Person
from simulation.servers.club import OWNER, eventually
from simulation.two_teams import two_teams
from tests.bot.test_conversation import transcript
from tests.conftest import files_holding

REEL = f"/reel@{BOT['username']}"


def test_in_the_bot(served, library, club, clip):
    both, api = two_teams(library, club, clip), served.start().api
    coach, parent, in_group = Person(api, 2), Person(api, 3), Person(api, 3, chat=-100)
    Person(api, OWNER, chat=-100).adds_the_bot()
    served.owner.taps(served.owner.hears("Which team is the group"), "Wombats")
    in_group.hears("Everyone in this group")

    in_group.says(f"/live@{BOT['username']}")
    in_group.taps(in_group.hears("Wombats 0\u20130"), "Our goal")
    in_group.taps(in_group.hears("Who scored?"), "Quentin")
    in_group.hears("Our goal, Quentin")

    parent.says("my son is Quentin")
    parent.hears("Quentin is yours")
    parent.presses(f"resend:{both.reel.id}")
    parent.says("1 is Quentin", to=parent.gets_a_reel())
    parent.hears("Tagged Quentin")
    parent.says("/matches")
    parent.taps(parent.hears("Which match"), "Zebedee")
    parent.hears("how long")
    parent.says("5s of my son")
    parent.hears("only Quentin's plays")
    parent.gets_a_reel()

    coach.says("/roster")
    coach.taps(coach.hears("Tap a child"), "9 Chance")
    coach.taps(coach.hears("9 Chance"), "Not to be shown")
    coach.hears("may still be in the background")
    in_group.presses(f"ask:{both.match.id}:4s vertical")
    in_group.hears("need a coach's approval")
    assert not api.sent(-100, "sendVideo")
    coach.taps(coach.hears("Check that everyone"), "Approve")
    posted = in_group.gets_a_reel()

    token = both.seen_by("coach").shares.link_to(both.member("coach"), both.reel.id).token
    in_group.says("please take this down, Sam is not allowed to be filmed", to=posted)
    in_group.hears("I have taken that reel down")
    assert club.shares.find(token) is None
    decision = coach.hears("to be taken down")
    assert (-100, posted.message["message_id"]) in api.deleted
    coach.taps(decision, "Keep it out for good")
    coach.hears("stays out of every later one")
    assert club.reels.find(both.reel.id) is None

    coach.says("/roster")
    coach.taps(coach.hears("Tap a child"), "Quentin")
    coach.taps(coach.hears("7 Quentin"), "Remove")
    coach.taps(coach.hears("Remove Quentin?"), "Remove")
    coach.hears("I have removed them")
    eventually(lambda: not files_holding(served.home, "Quentin"), patience=5)
    for chat in (-100, 2, 3):
        transcript(served, chat)


def test_on_the_page(served, library, club, clip, phone, browser):
    both = two_teams(library, club, clip)
    root = served.start().owners_link().partition("/in/")[0]
    coach, parent = phone, Phone(browser)
    coach.opens(f"{root}/in/{club.sign_ins.issue(both.member('coach'), 'link')}").taps("Club")
    coach.types("First names and shirt numbers", "No\tName\n11\tZoë\n3\tMax")
    coach.taps("Add to the roster")
    coach.taps("Do not show", coach.rows("roster").filter(has_text="3 Max"))
    coach.sees("Max may still be in the background")
    coach.looks("club-coach", "Invite parents")
    coach.taps("Invite parents")
    parent.opens(coach.link()).types("Your name", "Xavier the parent")
    parent.taps("Join")
    parent.sees("There is a Xavier the parent already")
    parent.types("Your name", "Yvonne")
    parent.taps_twice("Join")
    parent.taps("Live")
    parent.taps("Our goal")
    parent.taps("Zoë")
    parent.sees("Wombats 1\u20130 Them")
    parent.sees("Our goal, Zoë")
    parent.looks("live", "Our goal")
    assert [member.name for member in club.members.all()].count("Yvonne") == 1

    parent.opens(f"{root}/?club=").taps("Zoë")
    parent.sees("my child's goals")
    parent.taps("Link my Telegram")
    (on_telegram := Person(served.api, 77)).says(f"/start {parent.link().rpartition('=')[2]}")
    on_telegram.hears("Welcome")
    assert club.members.find(77).name == "Yvonne"

    parent.opens(f"{root}/?reel={both.reel.id}&edit=").rows("clips").first.locator("b").tap()
    parent.taps("Zoë")
    parent.sees("Tagged Zoë")
    parent.opens(f"{root}/?reel={both.reel.id}").taps("Link")
    parent.sees("I have asked for it")
    coach.opens(root).taps("waits for your approval")
    coach.taps("Approve")
    coach.sees("Approved")
    parent.taps("Link")
    parent.sees("Anyone with this link")
    coach.page.reload()
    coach.sees("Shared by Yvonne")

    parent.page.reload()
    parent.taps("Take this down")
    parent.confirms("Take it down")
    parent.sees("This reel has been taken down")
    assert parent.page.request.get(f"{root}/reels/{both.reel.id}/reel.mp4").status == 404
    coach.opens(root).sees("Yvonne asks for a reel")
    coach.looks("home-takedown", "Add a match")
    coach.taps("Put it back")
    expect(coach.tiles("reels")).to_have_count(1)

    coach.opens(served.owners_link()).sees("This phone is signed in as Xavier the coach")
    coach.taps("Sign in as")
    coach.taps("Lions")
    coach.sees("Your match, in a minute")
    coach.looks("home-teams", "Add a match")
