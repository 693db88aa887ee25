"""Tennis's kinds of play, their default worth and the words that people use for them."""

from matchreel.domain.play import PlayKind

RALLY = PlayKind("rally", "rally", "rallies", worth=10, words="point, points, exchange, exchanges")
NET_PLAY = PlayKind(
    "net_play",
    "net play",
    "net play",
    worth=10,
    words="net, net plays, net point, net points, net approaches, net game, volley, volleys, "
    "volleying, serve and volley, approaches, points at the net, rallies at the net",
    within=("rally",),
)
"""A point in which someone comes to the net stays a `RALLY`, with this as its origin."""
MISSED_SERVE = PlayKind(
    "missed_serve",
    "missed serve",
    "missed serves",
    worth=0.1,
    words="fault, faults, missed first serve, missed first serves",
)
REPLAY = PlayKind("replay", "replay", "replays", worth=0)
"""A phase, but never a play: it goes into `Match.replays`."""
BREAK = PlayKind(
    "break",
    "break",
    "breaks",
    worth=0.02,
    words="waiting, waits, pause, pauses, dead time, changeover, changeovers, idle",
)
"""Left out of a match's plays, so that no reel is filled out with it."""

KINDS = (RALLY, NET_PLAY, MISSED_SERVE, BREAK)
