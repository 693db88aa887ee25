"""The 0/1 program: the greatest worth within a length, with at most one cut of each play."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import pulp


@dataclass(frozen=True)
class Offer:
    """One way to cut a play."""

    tenths: int
    """Its length, in whole tenths of a second so that sums are exact."""
    worth: float


def best_offers(
    plays: Sequence[Sequence[Offer]], room: int, required: Collection[int] = (), reach: int = 0
) -> dict[int, Offer] | None:
    """The offer taken for each chosen play, by the play's index; None if nothing is feasible.

    The `required` plays must be chosen, and the longest offers of the chosen plays must add up to
    `reach`, so that the reel can be filled by letting its clips run on.
    """
    problem = pulp.LpProblem("reel", pulp.LpMaximize)
    taken = {
        (index, offer): problem.add_variable(f"take_{index}_{cut}", cat="Binary")
        for index, offers in enumerate(plays)
        for cut, offer in enumerate(offers)
    }
    if not taken:
        return None if required or reach else {}
    longest = [max((offer.tenths for offer in offers), default=0) for offers in plays]
    problem += pulp.LpAffineExpression((take, offer.worth) for (_, offer), take in taken.items())
    problem += pulp.LpAffineExpression((take, o.tenths) for (_, o), take in taken.items()) <= room
    problem += (
        pulp.LpAffineExpression((take, longest[i]) for (i, _), take in taken.items()) >= reach
    )
    for index, offers in enumerate(plays):
        cuts = pulp.lpSum(taken[index, offer] for offer in offers)
        problem += cuts == 1 if index in required else cuts <= 1

    # One thread and no time limit: the same question always gets the same answer.
    problem.solve(pulp.HiGHS(msg=False, threads=1, gapRel=0, gapAbs=1e-6))
    if problem.sol_status != pulp.LpSolutionOptimal:
        return None
    return {index: offer for (index, offer), take in taken.items() if take.value() > 0.5}
