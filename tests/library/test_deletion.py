"""A deletion takes what shows the deleted video, all of it, and nothing else."""

import pytest

from matchreel.domain.errors import NotAllowedError
from matchreel.library.deletion import remove_deleted_files
from simulation.stocked_library import add_match, add_reel, order_reel, run_job
from tests.conftest import files_holding, on_both_databases


def fingerprints_in(reel):
    return {clip.fingerprint for clip in reel.outcome.draft.clips}


@on_both_databases
def test_a_seasons_reel_goes_only_with_a_match_that_it_shows(library, club, parent, halves):
    other = club.members.admit(2, "Another parent")
    matches = [add_match(library, parent, half) for half in halves]
    short, whole = (add_reel(library, other, matches[0], f"{n}s this season") for n in (3, 60))
    for reel in (short, whole):
        club.shares.link_to(other, reel.id)
    (unseen,) = (m for m in matches if m.videos[0].fingerprint not in fingerprints_in(short))

    with pytest.raises(NotAllowedError, match="A parent, who sent it"):
        club.matches.delete(other, unseen.id)
    warning = club.matches.deletion_warning(parent, unseen.id)
    assert "1 season reel, 1 share link. Other members made 1 reel of those." in warning
    club.matches.delete(parent, unseen.id)
    assert (club.reels.get(short.id).video.is_file(), club.reels.find(whole.id)) == (True, None)
    assert [share.reel.id for share in club.shares.listed(other)] == [short.id]
    assert not whole.folder.exists()
    assert add_reel(library, other, None, "longer", answering=club.reels.get(short.id)).playable


def test_removing_a_wrong_video_spares_the_reels_from_before_it(library, club, parent, halves):
    match = add_match(library, parent, halves[0])
    earlier = add_reel(library, parent, match, "1 min")
    wrong = add_match(library, parent, halves[1], match_id=match.id).videos[1]
    later, unmade = (
        add_reel(library, parent, match, "2 min"),
        order_reel(library, parent, match, "3 min"),
    )
    assert "second.mp4? This takes 1 video (1 MB), 1 reel." in club.matches.deletion_warning(
        parent, match.id, wrong.id
    )
    club.matches.delete(parent, match.id, wrong.id)
    run_job(library, unmade.id)
    assert (earlier.video.is_file(), later.folder.exists()) == (True, False)
    assert fingerprints_in(club.reels.get(unmade.id)) == fingerprints_in(earlier)


@on_both_databases
def test_a_video_that_another_match_has_is_spared(library, club, parent, clip):
    other = club.members.admit(2, "Another parent")
    first, second = (add_match(library, member, clip) for member in (parent, other))
    add_reel(library, parent, first, "4s, add 0:09")
    club.matches.delete(parent, first.id)
    assert "someone added" in add_reel(library, other, second, "4s").outcome.lines[0]
    club.matches.delete(other, second.id)
    assert not list(library.home.glob("videos/*"))


def test_no_name_and_no_frame_is_left_on_the_disk(library, club, parent, clip):
    match = add_match(library, parent, clip)
    club.notes.add(match, club.notes.read("1' shot Zebedee", match.sport, match).notes)
    club.matches.entitle(match.id, "Zebedee's team", "", "")
    reel = add_reel(library, parent, match, "4s of Zebedee, with names")
    club.revise(parent, reel).hear("longer")
    club.pictures.still(match.videos[0].fingerprint, 3)
    order_reel(library, parent, match, "9s, Zebedee first")
    assert files_holding(library.home, "Zebedee")

    club.matches.delete(parent, match.id)
    assert files_holding(library.home, "Zebedee") == []
    kinds = {path.suffix for path in library.home.rglob("*") if path.is_file()}
    assert not kinds & {".mp4", ".jpg", ".npz", ".part"}


def test_what_a_job_writes_after_the_deletion_goes_too(library, club, parent, clip):
    reel = add_reel(library, parent, match := add_match(library, parent, clip), "4s")
    club.matches.delete(parent, match.id)
    late = [reel.video, library.signals_folder(match.videos[0].fingerprint) / "piece.npz"]
    for path in late:
        path.parent.mkdir()
        path.touch()
    remove_deleted_files(library)
    assert not any(path.parent.exists() for path in late)
