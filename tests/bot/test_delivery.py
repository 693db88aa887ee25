"""What the bot says about a reel that it had to shrink."""

import asyncio

from telegram import Bot

from matchreel.club.address import PageAddress
from matchreel.domain.cut_list import Draft
from matchreel.domain.progress import no_progress
from matchreel.domain.request import Corrections, Request
from matchreel.jobs.orders import Order
from matchreel.jobs.reel_task import make_reel
from matchreel.library.database import Library
from matchreel.library.passes import Passes
from matchreel.settings import Settings
from matchreel_bot.club import Club
from matchreel_bot.delivery import deliver
from matchreel_bot.memory import Errand, Place
from simulation.servers.bot_api import TOKEN, BotApi
from simulation.servers.loopback import serving
from simulation.stocked_library import add_match


def test_a_reel_too_long_for_telegram_comes_with_a_signed_in_link_to_it(clip):
    api, library = BotApi(), Library(Settings())
    with serving(api.answer) as url:
        club = Club(library, Bot(TOKEN, f"{url}/bot"), PageAddress("http://10.0.0.2:8501", "home"))
        member = club.members.admit(2, "A parent")
        order = Order(Draft(Request(5)), Corrections(), most_bytes=200_000)
        club.board.order("reel", member, [add_match(library, member, clip)], order)
        make_reel(library, club.board.job("reel"), no_progress)
        asyncio.run(deliver(club, "key", Errand(Place(2), 2, 1), club.board.reel("reel"), []))
    video, words = api.sent(2)
    secret, _, reel = words.text.partition("/in/")[2].split()[0].partition("?reel=")
    assert (video.method, reel) == ("sendVideo", "reel")
    assert Passes(library).holder(secret, "link").id == member.id
    assert "home network only" in words.text
