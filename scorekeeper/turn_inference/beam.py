"""The few likeliest accounts of the last few cards. The next card often settles what one card leaves open."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from vision.tracking.sighting import DrawSighting, Sighting

from ..game.events import Event
from . import priors
from .hypothesis import Explanation, Hypothesis
from .seats import REACH_DEGREES, between

SURE, BEYOND_DOUBT = 0.8, 0.95  # for a name or a count, and for calling a card out of turn
ADRIFT = 0.35  # the chance that everyone is another, above which the family is asked again
MOST_ACCOUNTS = 8
FOLLOWED, WEIGHED = 0.008, 0.003  # the least odds against the likeliest account
OPEN_CARDS = 4  # what lies further back is settled
BEST_FIT = 8.0  # a bearing seldom makes a player likelier than so many times


@dataclass(frozen=True)
class Beam:
    accounts: tuple[tuple[float, Hypothesis], ...]  # with their chances, likeliest first
    risks: Mapping[int, float] = field(default_factory=dict)  # that a count is wrong by an account that was dropped
    adrift: bool = False  # the seats may as well be other people's

    @classmethod
    def of(cls, account: Hypothesis) -> "Beam":
        return cls(((1.0, account),))

    @property
    def best(self) -> Hypothesis:
        return self.accounts[0][1]

    def chance(self, holds: Callable[[Hypothesis], bool]) -> float:
        return sum(chance for chance, account in self.accounts if holds(account))

    def _disputes(self, account: Hypothesis, player: int) -> bool:
        return account.round.hands.get(player) != self.best.round.hands[player]

    def _risk(self, player: int, more: float) -> float:
        return 1 - (1 - self.risks.get(player, 0)) * (1 - more)

    @property
    def doubts(self) -> frozenset[int]:
        """Whose number of cards is not sure."""
        disputed = {player: self.chance(partial(self._disputes, player=player)) for player in self.best.ring}
        return frozenset(player for player, more in disputed.items() if self._risk(player, more) > 1 - SURE)

    def _agrees_on_no_name(self, account: Hypothesis) -> bool:
        latest = zip(account.deeds[-1 - OPEN_CARDS :], self.best.deeds[-1 - OPEN_CARDS :], strict=True)
        same = [one.player == other.player for one, other in latest if one.player is not None]
        return len(same) >= OPEN_CARDS and not any(same)

    def _settling(self, place: int) -> "Beam":
        """Drop the accounts that differ over that card or the draws before it, and remember what counts that risks."""
        deed = self.best.deeds[place]
        if not (dropped := [(chance, one) for chance, one in self.accounts if one.deeds[place] != deed]):
            return self
        risks = {}
        for player, count in deed.hands.items():
            differ = ((chance, one) for chance, one in dropped if one.deeds[place].hands.get(player) != count)
            risks[player] = self._risk(player, sum(chance for chance, one in differ if self._disputes(one, player)))
        left = 1 - sum(chance for chance, _ in dropped)
        kept = tuple((chance / left, one) for chance, one in self.accounts if one.deeds[place] == deed)
        return Beam(kept, risks, sum(chance for chance, one in dropped if self._agrees_on_no_name(one)) > ADRIFT)

    def _aged(self) -> "Beam":
        return self._settling(-1 - OPEN_CARDS) if len(self.best.deeds) > OPEN_CARDS else self

    def _among(self, ways: Iterable[Explanation]) -> "Beam":
        """The ways that are not followed still count against those that are."""
        ways = sorted(ways, key=lambda way: -way.odds)
        total, followed = sum(way.odds for way in ways), [way for way in ways if way.odds >= FOLLOWED * ways[0].odds]
        return replace(self, accounts=tuple((way.odds / total, way.account()) for way in followed[:MOST_ACCOUNTS]))

    def _ways(self, onward: Callable[[Hypothesis], Iterable[Explanation]], at_best: float) -> list[Explanation]:
        """Return the ways on from each account, and from each as it would be after draws that nobody saw."""
        ways, most = [], 0.0
        for chance, account in self.accounts:
            for _ in account.ring:
                ways += (found := [Explanation(chance * way.odds, way.account) for way in onward(account)])
                most, unseen = max([most, *(way.odds for way in found)]), account.after_an_unseen_draw()
                if (chance := chance * unseen.odds) * at_best < WEIGHED * most:
                    break
                account = unseen.account()
        return ways

    def told(self, event: Event) -> "Beam":
        return replace(self, accounts=tuple((chance, account.told(event)) for chance, account in self.accounts))

    def after_a_hint(self, hint: DrawSighting) -> "Beam":
        draws = self._ways(
            lambda account: account.ways_to_draw(hint), priors.MOST_DRAWS * priors.worth(hint) * BEST_FIT
        )
        none = [(chance, account.way_not_to_draw(hint)) for chance, account in self.accounts]
        return self._among([*draws, *(Explanation(chance * way.odds, way.account) for chance, way in none)])

    def _turned_by(self, degrees: float) -> "Beam":
        """The seats may have turned with the pile. A card looks much the same upside down."""
        turns = [degrees + half for half in (0, 180) if abs(between(0, degrees + half)) > 2 * REACH_DEGREES]
        turned = (
            (chance * priors.CAMERA_TURNED, replace(account, seats=account.seats.turned(turn)))
            for chance, account in self.accounts
            for turn in turns
        )
        return replace(self, accounts=(*self.accounts, *turned))

    def after_a_card(self, play: Event, sighting: Sighting) -> "Beam":
        before = self if sighting.camera_rotation is None else self._turned_by(sighting.camera_rotation)
        seating = self.best.game.seating
        # Within one account nothing is a guess.
        certain_play = play.with_evidence(guess=False, doubts=())
        plays = {one: replace(certain_play, player=seating.name(one)) for one in seating.playing}
        return self._among(before._ways(lambda account: account.ways_to_play(plays, sighting), BEST_FIT))._aged()

    def after_a_lift(self, sighting: Sighting) -> "Beam":
        """A draw cannot be put in before a take-back later on, so those are settled now."""
        lifts = ((chance, account.way_to_lift(sighting)) for chance, account in self.accounts)
        return self._among(Explanation(chance * way.odds, way.account) for chance, way in lifts)._aged()._settling(-1)
