"""A club with two teams. Everything that is the Wombats' has a word in it that gives it away."""

from dataclasses import dataclass

from matchreel.club.service import Club
from matchreel.club.values import ClubMatch, Member, Reel
from simulation.servers.club import OWNER
from simulation.stocked_library import add_match, add_reel

SECRETS = ("Wombats", "Zebedee", "Quentin", "Xavier")
TELEGRAM_IDS = {"owner": OWNER, "coach": 2, "parent": 3, "outsider": 4, "removed": 5}


@dataclass
class TwoTeams:
    club: Club
    match: ClubMatch
    reel: Reel

    def member(self, role) -> Member:
        return self.club.members.find(TELEGRAM_IDS[role])

    def seen_by(self, role):
        return self.club.seen_by(self.member(role))


def two_teams(library, club, video):
    """The outsider coaches the Lions. "Removed" is a Wombats' parent, and still to be removed."""
    club.members.appoint_owner(OWNER)
    owner = club.members.owner()
    club.seen_by(owner).teams.describe(owner, "Wombats", None, None)
    lions = club.teams.add(owner, "Lions")
    for role in ("coach", "parent", "removed"):
        club.members.admit(TELEGRAM_IDS[role], f"Xavier the {role}")
    outsider = club.members.admit(TELEGRAM_IDS["outsider"], "A Lion", lions.id)
    club.seen_by(owner, lions.id).members.appoint(owner, outsider.id, coach=True)
    club.seen_by(owner).members.appoint(owner, club.members.find(2).id, coach=True)
    club.seen_by(owner).teams.enrol(owner, "7 Quentin\n4 Mia\n5 Mia B\n9 Chance")
    parent = club.members.find(3)
    match = add_match(library, parent, video)
    club.matches.entitle(match.id, "Zebedee FC", "Rovers", "")
    return TwoTeams(club, club.matches.get(match.id), add_reel(library, parent, match, "4s"))
