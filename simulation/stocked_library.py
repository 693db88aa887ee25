"""Puts things in a library as its workers would, without waiting for any."""

from matchreel.club.service import Club
from matchreel.domain.progress import no_progress
from matchreel.jobs.queue import Task
from matchreel.jobs.tasks import run_task
from matchreel.library.tables import JobRow, Stage


def run_job(library, job_id):
    """Does its stages here and now. A refusal is raised."""
    with library.session() as session:
        job = session.get_one(JobRow, job_id)
    for stage in (Stage.FETCH, Stage.ANALYSE) if job.video_id else (Stage.RENDER,):
        if (task := Task(job_id, job.attempt, stage)).report(library, stage=stage):
            run_task(library, task)


def receive(library, member, *videos, match_id=None):
    """Gives the match, whose jobs have still to run."""
    club = Club(library)
    for video in videos:
        match_id = club.uploads.add_file(member, video, match_id, no_progress)
    return club.matches.get(match_id)


def add_match(library, member, *videos, match_id=None):
    match = receive(library, member, *videos, match_id=match_id)
    for job in match.coming:
        run_job(library, job.id)
    return Club(library).matches.get(match.id)


def order_reel(library, member, match, ask, answering=None, **options):
    reels, sport = Club(library).reels, (match or answering).sport
    return reels.order(
        member, reels.plan(member, ask, sport, match, answering=answering), **options
    )


def add_reel(library, member, match, ask, **options):
    run_job(library, (reel := order_reel(library, member, match, ask, **options)).id)
    return Club(library).reels.get(reel.id)
