"""Puts things in a library as its workers would, without waiting for any."""

import os
import shutil

from matchreel.domain.cut_list import Draft
from matchreel.domain.progress import no_progress
from matchreel.domain.request import Request
from matchreel.jobs.board import Arrival, Board, new_job_id
from matchreel.jobs.orders import Order
from matchreel.jobs.reel_task import make_reel
from matchreel.jobs.tasks import fetch
from matchreel.library.states import Stage, State
from matchreel.requests.reader import parse_request
from matchreel.sports import sport_named


def add_match(library, member, *videos):
    board = Board(library)
    arrivals = [Arrival(new_job_id(), video.name, video.name, Stage.FETCH) for video in videos]
    match_id = board.take_in(member, arrivals, None)
    for arrival, video in zip(arrivals, videos, strict=True):
        (folder := library.incoming_folder(arrival.job_id)).mkdir(parents=True)
        (os.link if video.stat().st_size > 10**8 else shutil.copy)(video, folder / video.name)
        fetch(library, board.job(arrival.job_id), no_progress)
        board.report(arrival.job_id, state=State.DONE)
    return match_id


def add_reel(library, member, match_id, ask, *earlier):
    board, job_id, message = Board(library), new_job_id(), parse_request(ask, sport_named("soccer"))
    order = Order(Draft(message.following(Request())), message.corrections)
    board.order(job_id, member, [*earlier, match_id], order)
    make_reel(library, board.job(job_id), no_progress)
    return board.reel(job_id)
