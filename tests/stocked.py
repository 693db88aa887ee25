"""Puts things in a library as its workers would, without waiting for any."""

import os
import shutil

from engine.asking.reader import read_message
from engine.domain.cut_list import Draft
from engine.domain.progress import unwatched
from engine.domain.request import Request
from engine.jobs.board import Arrival, Board, new_job_id
from engine.jobs.orders import Order
from engine.jobs.reel_task import make_reel
from engine.jobs.tasks import fetch
from engine.library.states import Stage, State
from engine.sports import sport_named


def add_match(library, member, *videos):
    board = Board(library)
    arrivals = [Arrival(new_job_id(), video.name, video.name, Stage.FETCH) for video in videos]
    match_id = board.take_in(member, arrivals, None)
    for arrival, video in zip(arrivals, videos, strict=True):
        (folder := library.incoming_folder(arrival.job_id)).mkdir(parents=True)
        (os.link if video.stat().st_size > 10**8 else shutil.copy)(video, folder / video.name)
        fetch(library, board.job(arrival.job_id), unwatched)
        board.report(arrival.job_id, state=State.DONE)
    return match_id


def add_reel(library, member, match_id, ask, *earlier):
    board, job_id, message = Board(library), new_job_id(), read_message(ask, sport_named("soccer"))
    order = Order(Draft(message.following(Request())), message.corrections)
    board.order(job_id, member, [*earlier, match_id], order)
    make_reel(library, board.job(job_id), unwatched)
    return board.reel(job_id)
