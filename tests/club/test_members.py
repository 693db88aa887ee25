import time

import pytest
from sqlalchemy import update

from matchreel.domain.errors import NotAllowedError
from matchreel.library.tables import InvitationRow
from simulation.stocked_library import order_reel, receive, run_job
from tests.conftest import DAY, on_both_databases

pytestmark = on_both_databases


def test_the_pages_owner_and_the_bots_are_one_member(club):
    members = club.members
    owner = members.owner()
    assert members.redeem(club.invitations.claim_code(), 5, "A volunteer").id == owner.id
    assert (club.invitations.claim_code(), len(members.all())) == (None, 1)


def test_an_invitation_expires_and_a_removed_member_needs_a_new_one(library, club):
    members = club.members
    owner = members.redeem(club.invitations.claim_code(), 1, "Owner")
    code = club.invitations.make(owner)
    members.remove(members.redeem(code, 2, "Parent").id, owner)
    assert members.redeem(code, 2, "Parent") is members.admit(2, "Parent") is None
    assert members.redeem(club.invitations.make(owner), 2, "Parent")
    with library.session() as session:
        session.execute(update(InvitationRow).values(made_at=time.time() - 8 * DAY))
    assert members.redeem(code, 3, "Latecomer") is None


def test_a_removed_members_match_stays_though_it_is_still_analysed(library, club, parent, clip):
    match = receive(library, parent, clip)
    reel = order_reel(library, parent, match, "5s")
    with pytest.raises(NotAllowedError):
        club.members.remove(parent.id, parent)
    club.members.remove(parent.id, club.members.owner())
    run_job(library, match.coming[0].id)
    (video,) = club.matches.get(match.id).videos
    assert (video.size, video.job.state) == (clip.stat().st_size, "done")
    assert club.reels.find(reel.id) is None
