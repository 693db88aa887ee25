"""Whole conversations, as parents have them."""

from simulation.servers.bot_api import BOT, Person
from simulation.servers.club import OWNER, eventually
from tests.bot.test_bot import clips_of


def transcript(served, chat):
    print(
        *(f"> {call.text} {list(call.buttons) or ''}" for call in served.api.sent(chat)), sep="\n"
    )


def test_in_private(served, sample, club):
    parent = served.start().owner
    parent.says("help")
    parent.hears("up to 20 MB")
    link = served.site.link("match.mp4", sample.read_bytes())
    parent.says(f"U10 Tigers v Rovers {link}")
    parent.hears("How long")
    parent.says("Hi! 25 seconds for grandma please, no grumbling. Thanks so much")
    first = parent.gets_a_reel()
    assert 'I skipped "no grumbling"' in first.text
    for said, answer in (
        ("Great goal!", "Glad to help"),
        ("when is it ready?", "nothing under way"),
        ("what was the score?", "I saw 1 for red"),
        ("who scored?", "names only from notes"),
        ("can you blur the faces", "cannot blur"),
        ("2 minutos, goles", "only read English"),
        ("we are parked by the tennis courts", "did not follow"),
        ("Tigers 1-0 Rovers", "Tigers 1\u20130 Rovers. Its next reels"),
        ("what was the score?", "I was told Tigers 1\u20130 Rovers"),
        ("12' Zoe corner, Ava scores", "Ava, Zoe"),
    ):
        parent.says(said)
        heard = parent.hears(answer)
    parent.taps(heard, "Remove")
    parent.hears("Removed")
    parent.says("the goal at around 2 minutes")
    assert clips_of(parent.gets_a_reel())[0].startswith("Likely goal")
    (match,) = club.matches.all()
    assert (match.sport.name, club.notes.of(match)) == ("soccer", {})

    parent.says("that wasn't a goal", to=first)
    assert "Likely goal" not in "".join(clips_of(parent.gets_a_reel()))
    parent.says("undo")
    assert clips_of(parent.gets_a_reel())[-1].startswith("Likely goal")
    parent.says("you missed Leo's goal at the start")
    parent.taps(parent.hears("Is it this one?", "sendVideo"), "Add goal at")
    assert "Goal for" in parent.hears("Your reel", "sendVideo").text
    parent.says("2")
    parent.taps(parent.hears("What does 2 stand for"), "Top 2")
    assert len(clips_of(parent.gets_a_reel())) == 2
    parent.says(voice={"file_id": "v", "file_unique_id": "v", "duration": 3})
    parent.hears("cannot hear voice notes")
    transcript(served, OWNER)


def test_in_a_group(served, clip):
    Person(served.start().api, OWNER, chat=-100).adds_the_bot()
    parent = Person(served.api, 2, chat=-100)
    parent.hears("Everyone in this group")
    parent.uploads(clip, caption=f"/reel@{BOT['username']} 6s")
    reel = parent.gets_a_reel()
    for chatter in (
        "thanks so much!!",
        "what a save \U0001f9e4",
        "Leo's goal was unreal",
        "¡Qué golazo, gracias!",
    ):
        parent.says(chatter, to=reel)
    parent.says("lovely! could you make it a bit longer for his nan?", to=reel)
    assert parent.gets_a_reel().fields["duration"] == 9
    parent.says("/page")
    assert "--lan" not in parent.hears("owner can change that").text
    said = [call.text.splitlines()[0][:16] for call in served.api.sent(-100, "sendMessage")]
    assert said[1:-1] == ["Understood: 6 s.", "Understood: 9 s."]
    transcript(served, -100)


def test_nothing_is_joined_before_the_answer_and_a_video_can_be_taken_out(
    served, club, halves, clip
):
    parent = served.start().owner
    parent.uploads(halves[0], caption="5s, filmed from the tennis courts by my wobbly husband")
    parent.gets_a_reel()
    parent.uploads(halves[1])
    still = parent.hears("3 May, first", "sendPhoto")  # the day on which it was filmed
    first_question = parent.hears("Is this the same match as 3 May, first")
    parent.uploads(clip)
    eventually(lambda: len(club.matches.all()) == 3)
    parent.taps(first_question, "Same match")
    parent.taps(parent.hears("Is this the same match as 3 May, first"), "A new match")
    parent.gets_a_reel()
    assert [(len(m.videos), m.sport.name) for m in club.matches.all()] == [
        (1, "soccer"),
        (2, "soccer"),
    ]

    parent.says("/delete")
    parent.taps(parent.hears("Which match"), "first")
    parent.taps(parent.hears("What should go"), "second.mp4")
    parent.taps(parent.hears("Delete second.mp4?"), "Delete")
    parent.hears("I have deleted that video")
    assert [video.name for video in club.matches.all()[1].videos] == ["first.mp4"]

    copy = parent.chat, still.message["message_id"]
    assert copy not in served.api.deleted
    club.consent.take_down_stretch(club.members.owner(), club.matches.all()[1], 0, 60)
    eventually(lambda: copy in served.api.deleted)
    transcript(served, OWNER)
