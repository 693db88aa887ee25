"""Editing a reel, in real Chromium with a finger and a slow line."""

import re

from playwright.sync_api import expect

from simulation.servers.relay import relaying
from simulation.stocked_library import add_match, add_reel


def test_each_edit_changes_its_own_clip(served, library, club, sample, phone):
    owner = club.members.owner()
    first = add_reel(library, owner, match := add_match(library, owner, sample), "30s, no replays")
    with relaying(served.port) as line:
        served.start(PUBLIC_URL=line.url, TELEGRAM_TOKEN="")
        phone.opens(f"{served.owners_link()}?reel={first.id}").taps("Edit")
        clips, others = phone.rows("clips"), phone.rows("others")
        expect(clips).to_have_count(len(first.clips))
        before = clips.locator(".mr-words").all_inner_texts()
        phone.looks("editor", "Done")

        line.delay = 0.3
        kept = others.first.locator("b").inner_text()
        phone.taps_twice("Keep", others)
        phone.sees(re.compile("^Kept the"))
        expect(clips).to_have_count(len(before) + 1)
        assert set(before) < set(clips.locator(".mr-words").all_inner_texts())
        line.delay = 0
        phone.taps("Fit to 30 s")
        phone.sees(re.compile("^Fitted to 30 s"))
        expect(clips.filter(has_text=kept).first).to_be_visible()
        for undone in ("Fitted", "Kept"):
            phone.taps("Undo")
            phone.sees(f"Undone: {undone}")
        assert clips.locator(".mr-words").all_inner_texts() == before

        phone.taps("Likely goal", clips)
        phone.plays()
        phone.drags(phone.page.get_by_label("The clip's start"), -40)
        phone.taps("Mark who to watch")
        phone.page.locator(".mr-screen").tap()
        phone.sees("Marked a player")
        phone.taps("Move the framing")
        phone.drags(phone.page.get_by_label("The clip's frame"), 200)
        phone.taps("Say what it really is")
        phone.looks("play", "Keep these")
        seconds = re.search(r"\d+ s", phone.sees("Keep these").inner_text())[0]
        phone.page.get_by_role("radio", name="Goal", exact=True).tap()  # the one that is chosen
        phone.taps("Save the label")
        phone.sees("Goal for red, confirmed")
        phone.taps("Keep these")
        expect(clips.filter(has_text="Goal for red, confirmed")).to_contain_text(seconds)

        phone.taps("Add a moment")
        phone.page.get_by_label("Time in the match").fill("38")
        phone.taps(re.compile("^Play$"))
        phone.sees("Add the moment at 0:41")  # it has run on into the next stretch
        phone.taps("Pause")
        phone.looks("moment", "Add the moment at")
        phone.taps("Add the moment at")
        phone.sees("A moment that someone added")
        phone.page.reload()
        phone.sees("A moment that someone added")
        phone.looks("editor-changed", "Make the new reel")
        assert len(list((served.home / "reels").iterdir())) == 1  # nothing has been rendered yet
        listed = clips.locator("b").all_inner_texts()

        phone.taps("Make the new reel")
        phone.taps("Cancel this reel")
        phone.sees("A moment that someone added")
        phone.taps_twice("Make the new reel")
        phone.plays()
        expect(phone.rows("shown").locator("b")).to_have_text(listed)
        second, _ = club.reels.listed(owner, match.id)
        (aim,) = dict(second.draft.aims).values()
        assert aim[0] > 0.6
        phone.looks("reel-versions", "Download")

        phone.taps("30 s, no slow motion", phone.page.locator(".st-key-reels"))
        phone.sees("have changed since this was made")
        expect(phone.rows("shown").locator("b")).to_have_text([c.description for c in first.clips])
        phone.looks("reel-outdated", "Download")
