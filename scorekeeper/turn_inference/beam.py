"""The beam holds the few most probable hypotheses, and takes them through one sighting at a time.

A step has three parts. It *extends* each hypothesis in every way that explains the sighting. It *prunes* all but the
most probable of the results. And it *settles* the action that has become too old to reconsider, by dropping the
hypotheses that disagree with the best one about it.

Dropping a hypothesis must not make the others look sure. So pruned hypotheses keep their share of the probability,
which leaves the beam's total below 1, and settling remembers how probable it was that each count was another.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from heapq import nlargest
from typing import NamedTuple

from vision.tracking.sighting import DrawSighting, Sighting

from ..game.events import Event
from . import priors
from .arm_model import ARM_SPREAD_DEGREES, angle_between
from .draw_detection import likelihood_ratio
from .explanations import (
    Explanation,
    explain_as_draw,
    explain_as_no_draw,
    explain_play,
    explain_take_back,
    p_unseen_draw,
)
from .hypothesis import Hypothesis
from .reach import Reach

SURE = 0.8  # the probability at which a name or a count is shown without a question mark
BEYOND_DOUBT = 0.95  # the probability at which a card is called out of turn, or two seats are swapped
MAX_P_ALL_NAMES_WRONG = 0.35  # above this probability that every name is wrong, the family is asked again

BEAM_WIDTH = 8
OPEN_ACTIONS = 4  # hypotheses may disagree over this many of the latest actions, and older ones are settled
MIN_WEIGHT_TO_KEEP = 0.008  # as a share of the best explanation's weight
MIN_CAMERA_TURN_DEGREES = 2 * ARM_SPREAD_DEGREES  # a smaller turn is lost in the spread of the arms

Explainer = Callable[[Hypothesis], Iterable[Explanation]]


class WeightedHypothesis(NamedTuple):
    weight: float
    hypothesis: Hypothesis


def _scaled(explanation: Explanation, probability: float) -> Explanation:
    return Explanation(probability * explanation.weight, explanation.build)


def _total_weight(hypotheses: Iterable[WeightedHypothesis]) -> float:
    return sum(weight for weight, _ in hypotheses)


def _weight_worth_exploring(explanations: list[Explanation]) -> float:
    """Return the weight below which one more explanation would not be kept."""
    best_weights = nlargest(BEAM_WIDTH, (explanation.weight for explanation in explanations)) or [0]
    last_kept = best_weights[-1] if len(best_weights) == BEAM_WIDTH else 0
    return max(MIN_WEIGHT_TO_KEEP * best_weights[0], last_kept)


@dataclass(frozen=True)
class Beam:
    hypotheses: tuple[WeightedHypothesis, ...]  # the best comes first, and each weight is a probability
    # For each player, the probability that their count is wrong because a hypothesis was dropped in settling.
    p_count_settled_wrongly: Mapping[int, float] = field(default_factory=dict)
    all_names_in_doubt: bool = False  # settling has dropped probable hypotheses in which every seat was another's

    @classmethod
    def starting_from(cls, hypothesis: Hypothesis) -> "Beam":
        return cls((WeightedHypothesis(1.0, hypothesis),))

    @property
    def best(self) -> Hypothesis:
        return self.hypotheses[0].hypothesis

    def probability(self, is_true_in: Callable[[Hypothesis], bool]) -> float:
        """Return the total probability of the hypotheses in which a statement is true."""
        return sum(weight for weight, hypothesis in self.hypotheses if is_true_in(hypothesis))

    def doubtful_counts(self) -> frozenset[int]:
        """Return the players whose number of cards is not sure."""
        players = self.best.active_players
        return frozenset(player for player in players if self._p_count_is_wrong(player, self.hypotheses) > 1 - SURE)

    def _p_count_is_wrong(self, player: int, rivals: Iterable[WeightedHypothesis]) -> float:
        """Return the probability that the player's count is wrong, by these rivals or by those dropped earlier."""
        count = self.best.round.hands[player]
        p_disputed = _total_weight(rival for rival in rivals if rival.hypothesis.round.hands.get(player) != count)
        return 1 - (1 - self.p_count_settled_wrongly.get(player, 0)) * (1 - p_disputed)

    # --- One step for each kind of input ---

    def after_event(self, event: Event) -> "Beam":
        """Return the beam after an event that says nothing about the players, such as a wild's colour."""
        advanced = (WeightedHypothesis(weight, hypothesis.after_event(event)) for weight, hypothesis in self.hypotheses)
        return replace(self, hypotheses=tuple(advanced))

    def after_draw_sighting(self, sighting: DrawSighting) -> "Beam":
        reach = Reach(sighting)
        high_weight = priors.MAX_P_DRAWS * likelihood_ratio(sighting) * self._high_likelihood(reach)
        draws = self._extend(lambda hypothesis: explain_as_draw(hypothesis, sighting, reach), high_weight)
        no_draws = [_scaled(explain_as_no_draw(one, sighting, reach), weight) for weight, one in self.hypotheses]
        return self._prune(draws + no_draws)

    def after_play(self, play: Event, sighting: Sighting, draw_pile_left_alone: bool) -> "Beam":
        reach = Reach(sighting)
        before = self if sighting.camera_rotation is None else self._with_rotated_seats(sighting.camera_rotation)
        high_weight = self._high_likelihood(reach) if before is self else math.inf  # turned seats may fit far better
        plays = before._extend(lambda one: explain_play(one, play, sighting, reach), high_weight, draw_pile_left_alone)
        return self._prune(plays)._settle_oldest()

    def after_take_back(self, sighting: Sighting) -> "Beam":
        reach = Reach(sighting)
        lifts = [_scaled(explain_take_back(one, sighting, reach), weight) for weight, one in self.hypotheses]
        # The record cannot have a draw put in before a take-back later on, so those draws are settled at once.
        return self._prune(lifts)._settle_oldest()._settle(-1)

    def _high_likelihood(self, reach: Reach) -> float:
        """Return about the best that this arm can fit any player, in any hypothesis."""
        return max(reach.fits(self.best.seats, self.best.players_dealt_in).values())

    # --- Extending, pruning and settling ---

    def _with_rotated_seats(self, pile_rotation: float) -> "Beam":
        """Add copies of each hypothesis in which the camera has turned, so that the seats turned with the pile."""
        # A card looks much the same upside down, so the pile may have turned half a circle more.
        rotations = (pile_rotation, pile_rotation + 180)
        noticeable = [degrees for degrees in rotations if abs(angle_between(0, degrees)) > MIN_CAMERA_TURN_DEGREES]
        hypotheses = list(self.hypotheses)
        for weight, hypothesis in self.hypotheses:
            for degrees in noticeable:
                rotated = replace(hypothesis, seats=hypothesis.seats.rotated(degrees))
                hypotheses.append(WeightedHypothesis(weight * priors.P_CAMERA_TURNED, rotated))
        return replace(self, hypotheses=tuple(hypotheses))

    def _extend(self, explain: Explainer, high_weight: float, left_alone: bool = False) -> list[Explanation]:
        """Return the explanations from each hypothesis as it is, and as it would be after one or more unseen draws.

        Unseen draws are added until even an explanation with `high_weight` could not compete with the best so far.
        """
        frontier = self.hypotheses
        explanations = [_scaled(one, weight) for weight, hypothesis in frontier for one in explain(hypothesis)]
        for _ in range(len(self.best.active_players) - 1):
            needed = _weight_worth_exploring(explanations)
            deeper = ((weight * p_unseen_draw(hypothesis, left_alone), hypothesis) for weight, hypothesis in frontier)
            frontier = tuple(
                WeightedHypothesis(weight, hypothesis.after_unseen_draw)
                for weight, hypothesis in deeper
                if weight * high_weight >= needed
            )
            explanations += [_scaled(one, weight) for weight, hypothesis in frontier for one in explain(hypothesis)]
        return explanations

    def _prune(self, explanations: list[Explanation]) -> "Beam":
        """Return a beam of the best explanations. The pruned ones stay in the total that the weights are divided by."""
        ranked = sorted(explanations, key=lambda explanation: -explanation.weight)
        total = sum(explanation.weight for explanation in ranked)
        min_weight = MIN_WEIGHT_TO_KEEP * ranked[0].weight
        kept = (
            WeightedHypothesis(weight / total, build()) for weight, build in ranked[:BEAM_WIDTH] if weight >= min_weight
        )
        return replace(self, hypotheses=tuple(kept))

    def _settle_oldest(self) -> "Beam":
        return self._settle(-1 - OPEN_ACTIONS) if len(self.best.actions) > OPEN_ACTIONS else self

    def _settle(self, index: int) -> "Beam":
        """Drop the hypotheses that disagree with the best one over that action, and note what doubt they leave."""
        action = self.best.actions[index]
        kept = [one for one in self.hypotheses if one.hypothesis.actions[index] == action]
        dropped = [one for one in self.hypotheses if one.hypothesis.actions[index] != action]
        if not dropped:
            return self

        p_count_settled_wrongly = {}
        for player, count in action.hands_after.items():
            rivals = [one for one in dropped if one.hypothesis.actions[index].hands_after.get(player) != count]
            p_count_settled_wrongly[player] = self._p_count_is_wrong(player, rivals)
        p_all_names_wrong = _total_weight(one for one in dropped if self._disagrees_on_every_name(one.hypothesis))

        p_remaining = 1 - _total_weight(dropped)
        return Beam(
            tuple(WeightedHypothesis(weight / p_remaining, hypothesis) for weight, hypothesis in kept),
            p_count_settled_wrongly,
            all_names_in_doubt=p_all_names_wrong > MAX_P_ALL_NAMES_WRONG,
        )

    def _disagrees_on_every_name(self, rival: Hypothesis) -> bool:
        """Return whether there are enough recent plays to tell, and the rival gives each of them to another player."""
        recent = slice(-1 - OPEN_ACTIONS, None)
        pairs = zip(rival.actions[recent], self.best.actions[recent], strict=True)
        agreements = [theirs.player == best.player for theirs, best in pairs if theirs.player is not None]
        return len(agreements) >= OPEN_ACTIONS and not any(agreements)
