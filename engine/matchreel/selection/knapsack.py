"""The 0/1 knapsack: the greatest worth within a length, with at most one cut of each play."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import pulp


@dataclass(frozen=True)
class Option:
    """One way to cut a play."""

    tenths: int
    """Its length, in whole tenths of a second so that sums are exact."""
    worth: float


def best_options(
    plays: Sequence[Sequence[Option]], room: int, required: Collection[int] = (), reach: int = 0
) -> dict[int, Option] | None:
    """The option taken for each chosen play, by the play's index; None if nothing is feasible.

    The `required` plays must be chosen, and the longest options of the chosen plays must add up to
    `reach`, so that the reel can be filled by letting its clips run on.
    """
    problem = pulp.LpProblem("reel", pulp.LpMaximize)
    taken = {
        (index, option): problem.add_variable(f"take_{index}_{cut}", cat="Binary")
        for index, options in enumerate(plays)
        for cut, option in enumerate(options)
    }
    if not taken:
        return None if required or reach else {}
    longest = [max((option.tenths for option in options), default=0) for options in plays]
    problem += pulp.LpAffineExpression((take, option.worth) for (_, option), take in taken.items())
    problem += pulp.LpAffineExpression((take, o.tenths) for (_, o), take in taken.items()) <= room
    at_longest = pulp.LpAffineExpression((take, longest[i]) for (i, _), take in taken.items())
    problem += at_longest >= reach
    for index, options in enumerate(plays):
        cuts = pulp.lpSum(taken[index, option] for option in options)
        problem += cuts == 1 if index in required else cuts <= 1

    # One thread and no time limit: the same question always gets the same answer.
    problem.solve(pulp.HiGHS(msg=False, threads=1, gapRel=0, gapAbs=1e-6))
    if problem.sol_status != pulp.LpSolutionOptimal:
        return None
    return {index: option for (index, option), take in taken.items() if take.value() > 0.5}
