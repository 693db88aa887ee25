"""Which of a match's plays a request asks for, and which it shuts out."""

from dataclasses import dataclass

from matchreel.domain.kit import Team
from matchreel.domain.match import Sport
from matchreel.domain.note import is_called
from matchreel.domain.play import Play, PlayKind
from matchreel.domain.request import US, PlayFilter, Request, team_meant


@dataclass(frozen=True)
class RequestFilter:
    """A request's play filters, with "our" and "blue's" settled for one match."""

    request: Request
    sport: Sport
    teams: tuple[Team, ...]
    known: frozenset[str | None] = frozenset()
    """The kinds that notes or corrections have shown, for which no guess is needed."""
    namesakes: frozenset[str] = frozenset()
    """Children whom a wished-for name would cover, though it is not theirs."""

    def __post_init__(self) -> None:
        for wish in (*self.request.wishes, *self.request.without):
            if wish.team and self.teams:
                team_meant(wish.team, self.request, self.teams)  # asks now, whatever the plays are

    def covers(self, wish: PlayFilter, play: Play) -> bool:
        if wish.directions and play.direction not in wish.directions:
            return False
        kind = self.sport.kind(wish.kind) if wish.kind else None
        # Mia's goals are not those that she set up.
        people = play.people[:1] if kind and kind.scores else play.people
        named = wish.person and any(self._is_called(person, wish.person) for person in people)
        if wish.number is not None and not named:
            # Being by the ball does not say who scored.
            own_score = wish.person and kind and kind.scores
            if own_score or self.wearer(wish) not in play.wearers:
                return False
            return kind is None or play.counts_as(kind.name)
        if wish.person and not named:
            return False
        if kind is None:
            return self._is_of(wish, play, rival=False)
        before = self.sport.kind(play.origin).within if play.kind.outcome and play.origin else ()
        if play.counts_as(kind.name) or kind.name in before:
            # A shot that was saved is the other team's save.
            return self._is_of(wish, play, rival=bool(kind.against and not play.kind.against))
        if wish.person or not self.guesses(kind):
            return False
        if kind.against:  # a goal conceded is no defending to be proud of
            held_off = any(map(play.counts_as, kind.against)) and not play.kind.scores
            return held_off and self._is_of(wish, play, rival=True)
        return play.kind.name == kind.stand_in and self._is_of(wish, play, rival=False)

    def wearer(self, wish: PlayFilter) -> tuple[str, int] | None:
        if wish.number is None or not self.teams:
            return None
        return team_meant(wish.team or US, self.request, self.teams).name, wish.number

    def guesses(self, kind: PlayKind) -> bool:
        """Whether other plays have to do for this kind."""
        return kind.name not in self.known or not (kind.told or kind.stand_in)

    def rank(self, play: Play) -> int:
        """The index of the first wish that covers the play; past the last if none does."""
        wishes = self.request.wishes
        return next((i for i, wish in enumerate(wishes) if self.covers(wish, play)), len(wishes))

    def allows(self, play: Play) -> bool:
        condensed = self.request.whole and not (self.request.wishes or self.request.count)
        if condensed and play.kind.worth < 1:
            return False
        if self.rank(play) == len(self.request.wishes) and (
            self.request.only or self._conceded(play)
        ):
            return False
        return not any(self._shuts_out(wish, play) for wish in self.request.without)

    def _is_called(self, person: str, name: str) -> bool:
        return is_called(person, name) and (person not in self.namesakes or is_called(name, person))

    def _shuts_out(self, wish: PlayFilter, play: Play) -> bool:
        """Nobody who says "no corners" means the goal that came from one."""
        return self.covers(wish, play) and (
            not play.kind.scores or wish.kind in (None, play.kind.name)
        )

    def _conceded(self, play: Play) -> bool:
        """Whether this is a goal against a team whose defending was asked for."""
        return play.kind.scores and any(
            self._is_of(wish, play, rival=True)
            for wish in self.request.wishes
            if self.teams and wish.team and wish.kind and self.sport.kind(wish.kind).against
        )

    def _is_of(self, wish: PlayFilter, play: Play, *, rival: bool) -> bool:
        if wish.team is None or not self.teams:
            return True
        team = team_meant(wish.team, self.request, self.teams)
        return play.team is not None and (play.team == team.name) != rival
