"""What the bot says about a reel that it had to shrink."""

import asyncio

from telegram import Bot

from matchreel_bot.delivery import deliver
from matchreel_bot.state import PendingReply, Place
from matchreel_bot.turn import Chats
from simulation.servers.bot_api import TOKEN, BotApi
from simulation.servers.loopback import serving
from simulation.stocked_library import add_match, add_reel


def test_a_reel_too_long_for_telegram_comes_with_a_signed_in_link_to_it(library, club, clip):
    api, member = BotApi(), club.members.admit(2, "A parent")
    reel = add_reel(library, member, add_match(library, member, clip), "5s", most_bytes=200_000)
    with serving(api.answer) as url:
        chats = Chats(club, Bot(TOKEN, f"{url}/bot"))
        asyncio.run(deliver(chats, "key", PendingReply(Place(2), 2, 1), reel, []))
    video, words = api.sent(2)
    secret, _, reel_id = words.text.partition("/in/")[2].split()[0].partition("?reel=")
    assert (video.method, reel_id) == ("sendVideo", reel.id)
    assert club.sign_ins.holder(secret, "link") == member
    assert "home network only" in words.text
