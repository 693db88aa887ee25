"""Soccer's kinds of play, their default worth and the words that people use for them."""

from matchreel.domain.play import PlayKind

GOAL = PlayKind(
    "goal",
    "goal",
    "goals",
    worth=100,
    words="gol, gols, scored, scoring, scores, likely goal, likely goals",
    within=("chance", "attack"),
    scores=True,
)
CHANCE = PlayKind(
    "chance",
    "chance",
    "chances",
    worth=20,
    words="shot, shots, shooting, attempt, attempts, opportunity, opportunities, miss, "
    "near miss, near misses, misses, shots on goal, shots at goal, shots on target, "
    "goal chances, goal attempts, scoring chances",
    within=("attack",),
)
CORNER = PlayKind(
    "corner", "corner", "corners", worth=15, words="corner kick, corner kicks", opens=True
)
COUNTER_ATTACK = PlayKind(
    "counter_attack",
    "counter-attack",
    "counter-attacks",
    worth=7,
    opens=True,
    words="counter, counters, counterattack, counterattacks, breakaway, breakaways, fast breaks",
    within=("attack",),
)
ATTACK = PlayKind(
    "attack", "attack", "attacks", worth=5, words="attacking, offense, offence, offensive"
)
DEFENDING = PlayKind(
    "defending",
    "defensive play",
    "defending",
    worth=10,
    words="defence, defense, defensive, defend, tackle, tackles, blocks, clearances, interceptions",
    against=("attack", "corner"),
)
SAVE = PlayKind(
    "save",
    "save",
    "saves",
    worth=20,
    words="keeper, goalkeeper, goalie, goalkeeping, in goal",
    within=("defending",),
    against=("attack", "corner"),
    told=True,
)
CARD = PlayKind(
    "card",
    "card",
    "cards",
    worth=4,
    words="booking, bookings, yellow card, yellow cards, red card, red cards",
    told=True,
)
SUBSTITUTION = PlayKind(
    "substitution", "substitution", "substitutions", worth=2, words="sub, subs", told=True
)
KICKOFF = PlayKind("kickoff", "kick-off", "kick-offs", worth=0.4, words="kickoff, kickoffs")
RESTART = PlayKind(
    "restart", "restart", "restarts", worth=1, words="set piece, set pieces, set plays"
)
STOPPAGE = PlayKind(
    "stoppage",
    "stoppage",
    "stoppages",
    worth=0.02,
    words="stops, pause, pauses, waiting, dead time, dead ball, breaks, boring, idle",
)
BUILD_UP = PlayKind(
    "build_up",
    "build-up",
    "build-up",
    worth=1,
    words="build ups, buildup, buildups, passing, passes, possession, midfield",
)
THROW_IN = PlayKind(
    "throw_in",
    "throw-in",
    "throw-ins",
    worth=0.5,
    words="throw, throws, throwin, throwins",
    within=("restart",),
)
GOAL_KICK = PlayKind(
    "goal_kick",
    "goal kick",
    "goal kicks",
    worth=0.3,
    words="goalkick, goalkicks",
    within=("restart",),
)
# People can label these two, but the video cannot tell them from other restarts.
FREE_KICK = PlayKind(
    "free_kick",
    "free kick",
    "free kicks",
    worth=5,
    words="freekick, freekicks, foul, fouls",
    within=("restart",),
    stand_in="restart",
    opens=True,
)
PENALTY = PlayKind(
    "penalty",
    "penalty",
    "penalties",
    worth=30,
    words="pen, pens, pk, pks, spot kicks, shootout, penalty shootout, penalty kick, penalty kicks",
    within=("restart",),
    stand_in="restart",
    opens=True,
)

KINDS = (
    GOAL,
    CHANCE,
    CORNER,
    COUNTER_ATTACK,
    ATTACK,
    DEFENDING,
    SAVE,
    PENALTY,
    FREE_KICK,
    CARD,
    SUBSTITUTION,
    GOAL_KICK,
    THROW_IN,
    KICKOFF,
    RESTART,
    STOPPAGE,
    BUILD_UP,
)
