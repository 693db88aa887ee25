"""The bot in a team's group, as Telegram's own sources describe one."""

import time

import pytest

from simulation.servers.bot_api import BOT, Person
from simulation.servers.club import OWNER, eventually

REEL = f"/reel@{BOT['username']}"
OLD, NEW = -5, -1005


def test_a_group_with_privacy_mode_on(served, clip):
    served.start()
    outsider = Person(served.api, 9, chat=-900)
    outsider.adds_the_bot()
    outsider.hears("owner or a coach can add me")
    eventually(lambda: served.api.left == [-900])

    Person(served.api, OWNER, chat=-100).adds_the_bot()
    parent, other = Person(served.api, 2, chat=-100), Person(served.api, 3, chat=-100)
    assert "/reel " not in parent.hears(REEL).text
    video = other.uploads(clip)  # as an admin bot would see it: not meant for us
    other.says("who has the oranges? goals first, then snacks")
    other.says("/status@another_bot")
    asked = parent.says(f"{REEL} 6s", to=video)
    reel = parent.gets_a_reel()
    assert reel.fields["reply_parameters"]["message_id"] == asked["message_id"]
    for chatter in (
        "Great goal!",
        "so proud of them \U0001f44f",
        "we won 3-1!",
        "Best goal of the season",
    ):
        other.says(chatter, to=reel)
    other.says("longer", to=reel)
    assert other.gets_a_reel().fields["duration"] == 9
    said = [call.text.splitlines()[0] for call in served.api.sent(-100, "sendMessage")]
    assert said[1:] == ["Understood: 6 s.", "Understood: 9 s."]


@pytest.mark.parametrize("join_first", [True, False])
def test_the_bot_stays_when_someone_else_upgrades_the_group(join_first, served, clip):
    api = served.start().api
    (owner := Person(api, OWNER, chat=OLD)).adds_the_bot()
    owner.hears("Everyone in this group")
    before, after = Person(api, 2, chat=OLD), Person(api, 2, chat=NEW)
    before.uploads(clip, caption=f"{REEL} 4s")
    before.gets_a_reel()
    if join_first:
        after.adds_the_bot()
        time.sleep(2)
    before.says(migrate_to_chat_id=NEW)
    after.says(migrate_from_chat_id=OLD)
    if not join_first:
        after.adds_the_bot()
    after.says(f"{REEL} longer")
    assert after.gets_a_reel().fields["duration"] == 6
    assert api.left == []


def test_an_anonymous_admin_becomes_no_member(served, club):
    (owner := Person(served.start().api, OWNER, chat=NEW)).adds_the_bot()
    owner.hears("Everyone in this group")
    anonymous = Person(served.api, 1087968824, chat=NEW)
    anonymous.says(f"{REEL} 60s", sender_chat={"id": NEW, "type": "supergroup"})
    anonymous.hears("write as yourself")
    assert [member.telegram_id for member in club.members.all()] == [OWNER]
