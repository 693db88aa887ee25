"""What the bot says about a reel that it had to shrink."""

import asyncio

from telegram import Bot

from bot.club import Club
from bot.delivery import deliver
from bot.memory import Errand, Place
from engine.domain.cut_list import Draft
from engine.domain.progress import unwatched
from engine.domain.request import Corrections, Request
from engine.jobs.orders import Order
from engine.jobs.reel_task import make_reel
from engine.library.database import Library
from engine.library.passes import Passes
from engine.reach import Reach
from engine.settings import Settings
from tests.servers.bot_api import TOKEN, BotApi
from tests.servers.loopback import serving
from tests.stocked import add_match


def test_a_reel_too_long_for_telegram_comes_with_a_signed_in_link_to_it(clip):
    api, library = BotApi(), Library(Settings())
    with serving(api.answer) as url:
        club = Club(library, Bot(TOKEN, f"{url}/bot"), Reach("http://10.0.0.2:8501", "home"))
        member = club.members.admit(2, "A parent")
        order = Order(Draft(Request(5)), Corrections(), most_bytes=200_000)
        club.board.order("reel", member, [add_match(library, member, clip)], order)
        make_reel(library, club.board.job("reel"), unwatched)
        asyncio.run(deliver(club, "key", Errand(Place(2), 2, 1), club.board.reel("reel"), []))
    video, words = api.sent(2)
    secret, _, reel = words.text.partition("/in/")[2].split()[0].partition("?reel=")
    assert (video.method, reel) == ("sendVideo", "reel")
    assert Passes(library).holder(secret, "link").id == member.id
    assert "home network only" in words.text
