"""American football's kinds of play, their default worth and the words that people use for them."""

from dataclasses import replace

from matchreel.domain.play import PlayKind

LONG_PASS = PlayKind(
    "long_pass",
    "long pass",
    "long passes",
    worth=20,
    words="deep pass, deep passes, long throw, long throws, deep balls, bombs",
    within=("pass",),
)
LONG_RUN = PlayKind(
    "long_run",
    "long run",
    "long runs",
    worth=20,
    words="big run, big runs, long rush, long rushes, breakaway, breakaways",
    within=("run",),
)
SACK = PlayKind(
    "sack", "sack", "sacks", worth=12, words="quarterback sack, quarterback sacks, qb sacks"
)
SHORT_PASS = PlayKind(
    "short_pass",
    "short pass",
    "short passes",
    worth=4,
    words="short throw, short throws, quick pass, quick passes",
    within=("pass",),
)
SHORT_RUN = PlayKind(
    "short_run",
    "short run",
    "short runs",
    worth=3,
    words="short rush, short rushes",
    within=("run",),
)
KICKOFF = PlayKind(
    "kickoff",
    "kickoff",
    "kickoffs",
    worth=3,
    words="kick off, kick offs, kick return, kick returns, kickoff returns",
    within=("kick",),
)
PUNT = PlayKind(
    "punt", "punt", "punts", worth=2, words="punting, punt return, punt returns", within=("kick",)
)

# A run's lane is its `Play.origin`.
MIDDLE_RUN = PlayKind(
    "middle_run",
    "run through the middle",
    "runs through the middle",
    worth=5,
    words="run up the middle, runs up the middle, through the middle, up the middle, inside run, "
    "inside runs, middle run, middle runs",
    within=("run",),
)
END_RUN = PlayKind(
    "end_run",
    "run around the end",
    "runs around the end",
    worth=5,
    words="run round the end, runs round the end, runs around the ends, around the end, "
    "outside run, outside runs, end run, end runs, sweep, sweeps",
    within=("run",),
)

PASS = PlayKind(
    "pass",
    "pass",
    "passes",
    worth=4,
    words="passing, throw, throws, catch, catches, receptions, short and long passes, "
    "long and short passes",
)
RUN = PlayKind(
    "run",
    "run",
    "runs",
    worth=3,
    words="running, rush, rushes, rushing, carry, carries, short and long runs, "
    "long and short runs",
)
KICK = PlayKind("kick", "kick", "kicks", worth=2, words="kicking, special teams, returns")
# People can label a touchdown, but the camera's motion does not show one.
TOUCHDOWN = PlayKind(
    "touchdown", "touchdown", "touchdowns", worth=100, words="td, tds", outcome=True, told=True
)
OTHER = PlayKind("other", "other play", "other plays", worth=1)
PLAIN = replace(OTHER, label="play", worth=12)
"""One that cannot be named, and may be any of the others."""

KINDS = (
    *(LONG_PASS, LONG_RUN, SACK, SHORT_PASS, SHORT_RUN, KICKOFF, PUNT),
    *(MIDDLE_RUN, END_RUN, PASS, RUN, KICK, TOUCHDOWN, OTHER),
)
KIND_NAMED = {kind.name: kind for kind in KINDS}
