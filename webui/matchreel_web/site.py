"""What every route and screen works with."""

from matchreel.club.address import PageAddress
from matchreel.jobs.board import Board
from matchreel.jobs.gallery import Gallery
from matchreel.jobs.uploads import Uploads
from matchreel.library.chosen_sports import ChosenSports
from matchreel.library.database import Library
from matchreel.library.matches import Matches
from matchreel.library.members import Members
from matchreel.library.passes import Passes
from matchreel.library.shares import Shares
from matchreel.library.tables import Member

COOKIE = "matchreel"


class Site:
    def __init__(self, library: Library, reach: PageAddress) -> None:
        self.library, self.reach = library, reach
        self.members, self.passes = Members(library), Passes(library)
        self.matches, self.shares = Matches(library), Shares(library)
        self.board, self.gallery, self.uploads = Board(library), Gallery(library), Uploads(library)
        self.sports = ChosenSports(library)

    def member(self, cookie: str | None) -> Member | None:
        return self.passes.holder(cookie, "browser") if cookie else None
