"""What every route and screen works with."""

from engine.jobs.board import Board
from engine.jobs.gallery import Gallery
from engine.jobs.uploads import Uploads
from engine.library.chosen_sports import ChosenSports
from engine.library.database import Library
from engine.library.matches import Matches
from engine.library.members import Members
from engine.library.passes import Passes
from engine.library.shares import Shares
from engine.library.tables import Member
from engine.reach import Reach

COOKIE = "matchreel"


class Site:
    def __init__(self, library: Library, reach: Reach) -> None:
        self.library, self.reach = library, reach
        self.members, self.passes = Members(library), Passes(library)
        self.matches, self.shares = Matches(library), Shares(library)
        self.board, self.gallery, self.uploads = Board(library), Gallery(library), Uploads(library)
        self.sports = ChosenSports(library)

    def member(self, cookie: str | None) -> Member | None:
        return self.passes.holder(cookie, "browser") if cookie else None
