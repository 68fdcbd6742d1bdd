"""Follows a table from frame to frame: finds the discard pile, reports what lands on it, and sees rounds end.

Time comes from the frames, never from the clock.
"""

import math
from collections import deque
from dataclasses import dataclass, field

from .eyes import QUICK_CARD_PX, View, sizes_between
from .geometry import Box, Crop, Image, Quad, area, centre, displacement, overlap, span
from .mirror import WaryEyes, flipped, flipped_quad
from .motion import PileGate, TableGate
from .pile import SAME_POSE, Glimpse, Meaning, Move, Pile, Sighting, neighbours
from .pose import INDEX_CLASS
from .reader import Reading, weighed
from .video import FRAME_GAP_S

LOOK_SIDE = 2.1  # the side of a look at the pile, in card lengths
SMALLEST_CARD_PX = 55
SNAPSHOT = Crop(200, 280, 24)
IDLE_GAP_S = 0.26
BLIND_S = 1.0  # a longer pause between frames may hide a card
DOUBT_S, AGAIN_S = 0.19, 0.09  # how long, and how often, an unsure card is read again
# How long a card must lie still to count as played, by the signs that it is still in a hand: fingers on it count two,
# an arm that reaches it one, and looking too large one.
LIE_STILL_S = (0.0, 0.45, 2.0, 3.0, 8.0)
WAITING_S = 0.24  # how often such a card is looked at
UNREAD_S = 0.6  # a hand that the table's colour hides pauses for less
SET_ASIDE_S = 2.0
LIFTED_SIZE = 1.13  # a card that looks this much larger than the pile is in the air
CLEARED_S = 1.0  # a pile must be gone this long before a lone card can begin a round
ABANDONED_S = 10.0
PLAIN_SCORE = 0.5
SEARCH_ALL_SIZES_S = 5.0
WARY_PLAYS = 2  # after leftovers show, this many single cards must land before judging resumes
LEAST_CONFIDENCE, PLAIN_CONFIDENCE = 0.5, 0.7


@dataclass
class Candidate:
    """A card that is not yet believed."""

    since: float
    readings: list[Reading] = field(default_factory=list)


class Tracker:
    def __init__(self) -> None:
        self.eyes = WaryEyes(QUICK_CARD_PX)
        self._mirrored = False
        self._opening: Image | None = None  # the table as it was first seen, until it is known which way round that is
        self.pile: Pile | None = None
        self.lost_since: float | None = None  # since when no card has shown where the pile was
        self._shape: tuple[int, ...] = ()
        self._t = -math.inf
        self._table_gate: TableGate | None = None
        self._pile_gate: PileGate | None = None
        self._again_at = self._searched_at = -math.inf
        self._candidate: Candidate | None = None
        self._glimpses: deque[Glimpse] = deque(maxlen=20)  # since the top card was last seen
        self._blind = False  # at some time since then
        self._top_in_view = False
        self._wary = 0
        self._provisional = False  # the pile is a lone card that was there from the first, and may be a stray
        self._others: list[Reading] = []  # face-up cards away from the pile
        self._swept: set[str] = set()  # the names of those that have left their places since the pile was last seen
        self._unsettled: Box | None = None

    def rest(self) -> None:
        """Someone has gone out: expect leftovers and sweeping up."""
        self._wary = WARY_PLAYS

    def interrupt(self) -> None:
        """The camera was blind for a while."""
        self._blind, self._again_at = True, -math.inf

    def pile_region(self) -> Quad | None:
        """Return the part of the picture that the discard pile takes up, with room for cards that nobody saw land."""
        pile = self.pile
        # A lone card among leftovers is one of them: the pile was swept up before they were laid out.
        if not pile or self.gone_s() > ABANDONED_S / 3 or (self._wary and not pile.heaped):
            return None
        return self.as_filmed(pile.outline(0.05 if pile.whole else 0.45))

    def as_filmed(self, quad: Quad) -> Quad:
        """Return where a part of the table is in the camera's own picture."""
        return flipped_quad(quad, self._shape[1]) if self._mirrored else quad

    def gap_s(self) -> float:
        """How long the next frame can wait. A hand takes longer than `IDLE_GAP_S` to bring a card."""
        return IDLE_GAP_S if self._pile_gate and self._pile_gate.calm and self._top_in_view else FRAME_GAP_S

    def see(self, image: Image, t: float) -> list[Sighting]:
        sightings = self._see(image := flipped(image) if self._mirrored else image, t)
        if self.eyes.see_a_mirror and self._opening is not None:
            self._mirrored, self.eyes.see_a_mirror = not self._mirrored, False
            self._others, self._wary = [], 0
            sightings = self._begin(flipped(self._opening))  # the cards that have come since are then found afresh
        elif self.eyes.see_a_mirror is False and any(not sighting.sure for sighting in sightings):
            self.eyes.see_a_mirror, self._opening = None, image  # a wrong answer would spoil every card, so ask again
        if self.eyes.see_a_mirror is not None:
            self._opening = None
        return sightings

    def _see(self, image: Image, t: float) -> list[Sighting]:
        if t - self._t > BLIND_S and self.pile:
            self.interrupt()
        self._t = t
        if image.shape != self._shape or not self._table_gate:
            self.eyes.see_a_mirror, self._opening = None, image
            return self._begin(image)
        sightings = []
        if self.pile and self._pile_gate and self._pile_gate.due(image, t, self._again_at):
            sightings += self._look_at_pile(image, self.pile, self._pile_gate.still)
        elif self.pile and self._pile_gate and self._pile_gate.calm and self._top_in_view:
            self.pile.image = image  # a picture with no arm in it, in the light as it is now
        in_view = self.pile.outline(0.25) if self.pile and self.lost_since is None else None
        card_area = area(self.pile.top.quad) if self.pile else SMALLEST_CARD_PX**2 * 0.6
        if box := self._table_gate.changed(image, t, card_area, in_view) or self._unsettled:
            sightings += self._look_at_table(image, box)
        return sightings

    def _all_sizes(self, image: Image) -> list[float]:
        self._searched_at = self._t
        side = min(image.shape[:2])
        return sizes_between(min(max(SMALLEST_CARD_PX, side / 14), side / 2), side * 0.9)

    def _begin(self, image: Image) -> list[Sighting]:
        """Take stock of a table seen for the first time. A pile that is there already gives a play, not a start."""
        self._shape, self._table_gate = image.shape, TableGate(image, self._t)
        self.pile = self.lost_since = self._unsettled = None
        view = self.eyes.look(image, self._all_sizes(image))
        self._others = [card for card in view.cards if _plain(card)]
        # A heap is the pile wherever it lies. A lone card is taken for it only where a camera would be aimed.
        middle = Box(*(round(side * share) for share in (0.25, 0.75) for side in image.shape[1::-1]))
        likely = [card for card in self._others if neighbours(view, card) or middle.holds(centre(card.quad))]
        if not likely:
            return []
        top = max(likely, key=lambda card: neighbours(view, card))
        sighting = self._adopt(image, top, Move.PLAY)
        self._provisional = not neighbours(view, top)
        return [sighting]

    def _sighting(self, image: Image, card: Reading, move: Move, gap: bool, beneath: str | None = None) -> Sighting:
        return Sighting(self._t, move, card.card, card.sure, gap, beneath, SNAPSHOT.cut(image, card.upright))

    def _adopt(self, image: Image, card: Reading, move: Move) -> Sighting:
        """Make this card the top of a new pile."""
        if (
            self.pile
            and self.lost_since is None
            and (old := self.eyes.card_reader.glance(image, self.pile.top.quad)).present
        ):
            self._others.append(old)
        self._others = [other for other in self._others if overlap(other.quad, card.quad) < 0.2]
        self.pile, self._provisional = Pile(card, image, whole=move is Move.START), False
        if move is Move.START:
            self._wary = 0
        self._settle(image, card.quad)
        return self._sighting(image, card, move, gap=move is Move.PLAY)

    def _settle(self, image: Image, top: Quad) -> None:
        self._pile_gate, self._again_at = PileGate(image, top, self._t), math.inf
        self._candidate = self.lost_since = None
        self._blind, self._top_in_view = False, True
        self._glimpses.clear()
        self._swept.clear()

    def _believed(self, card: Reading, wait_s: float) -> Reading | None:
        """Return the card once it has lain still that long and reads surely, or has been read often enough."""
        candidate = self._candidate
        if not candidate or displacement(candidate.readings[-1].quad, card.quad) > SAME_POSE:
            candidate = self._candidate = Candidate(self._t)
        # What was read around a hand says less than what is read without it.
        candidate.readings = [
            earlier for earlier in candidate.readings if earlier.under_hand < card.under_hand + 0.3
        ] + [card]
        card, lain_s = weighed(candidate.readings), self._t - candidate.since
        if lain_s >= wait_s and (card.sure or lain_s >= DOUBT_S):
            return card
        self._again_at = self._t + (AGAIN_S if lain_s + AGAIN_S >= wait_s else WAITING_S)
        return None

    def _look_at_pile(self, image: Image, pile: Pile, still: bool) -> list[Sighting]:
        self._again_at, self._top_in_view = math.inf, False
        view = self.eyes.look(image, [span(pile.top.quad)], Box.around(pile.top.quad, LOOK_SIDE))
        card = pile.top_among(view.cards)
        if card is None:
            self._candidate = None
            if self.lost_since is None:
                self.lost_since = self._t
            if still:
                self._note_unread(image, pile, view)
            return []
        held = card.under_hand > 0.5
        if card.under_card > 0.8 and pile.holds(card) and not held:  # something that cannot be read lies on it
            self._blind = self._blind or still
            return []
        if pile.shows_top(card) and card.under_card < 0.5 and not self._round_is_over():
            self._settle(image, card.quad)
            self._top_in_view = not held
            return []
        change = pile.change(image, card.quad)
        in_the_air = span(card.quad) > LIFTED_SIZE * span(pile.top.quad)
        if not in_the_air and (card.sure or (still and not held and not change.touched)):
            self._glimpses.append(Glimpse(card.quad, card.card if card.sure else None))
        signs = 2 * held + change.touched + in_the_air
        believed = self._believed(card, LIE_STILL_S[signs] or (0 if still else AGAIN_S))
        if not believed:
            return []
        meaning, lifted = pile.meaning(view, believed, change)
        vanished = meaning is Meaning.JUMBLED or (self.gone_s() > 0 and change.still_there(pile.top.quad) is False)
        if not neighbours(view, card) and _plain(believed) and self._starts_a_round(pile, believed, vanished):
            return [self._adopt(image, believed, Move.START)]
        if believed.confidence < LEAST_CONFIDENCE and meaning is not Meaning.UNCHANGED:
            return []
        if meaning is Meaning.LIFTED and self._set_aside(image, pile):
            self._again_at = self._t + 2 * AGAIN_S
            return []
        return self._apply(image, pile, believed, meaning, lifted)

    def _note_unread(self, image: Image, pile: Pile, view: View) -> None:
        """No card reads where the pile is. Unless an arm explains that, something may have been played."""
        if pile.change(image, pile.top.quad).touched:
            return
        self._glimpses.extend(Glimpse(find.quad) for find in view.unread)
        if self.gone_s() >= UNREAD_S:
            self._blind = True
        else:
            self._again_at = self._t + UNREAD_S

    def _set_aside(self, image: Image, pile: Pile) -> bool:
        """Whether the lifted card has not gone back to a hand yet. It may be waiting while the rest is reshuffled."""
        if self._candidate and self._t - self._candidate.since > SET_ASIDE_S:
            return False
        view = self.eyes.look(image, [span(pile.top.quad) * 1.3], Box.around(pile.top.quad, 5))
        return any(card.card == pile.top.card and overlap(card.quad, pile.outline()) < 0.5 for card in view.cards)

    def gone_s(self) -> float:
        return 0 if self.lost_since is None else self._t - self.lost_since

    def _round_is_over(self) -> bool:
        return self.gone_s() > ABANDONED_S and self._wary > 0

    def _starts_a_round(self, pile: Pile, card: Reading, vanished: bool) -> bool:
        """Whether a lone card is a new round's first, and not the old pile reshuffled or uncovered."""
        if card.card == pile.top.card or card.card in self._swept:
            return self._round_is_over()
        return self.gone_s() > (CLEARED_S if vanished else ABANDONED_S)

    def _apply(self, image: Image, pile: Pile, card: Reading, meaning: Meaning, lifted: int) -> list[Sighting]:
        missed = self._blind or not all(pile.explains(glimpse, card) for glimpse in self._glimpses)
        sightings = [Sighting(self._t, Move.TAKE_BACK, pile.layers.pop().card) for _ in range(lifted)]
        if meaning is Meaning.MOVED:
            pile.follow(card, image)
        elif meaning in (Meaning.UNCHANGED, Meaning.LIFTED):
            pile.refresh(card, image)
        else:
            jumbled = meaning is Meaning.JUMBLED
            sightings.append(self._sighting(image, card, Move.PLAY, missed or jumbled or self._wary > 0, pile.top.card))
            self._wary = max(self._wary, 1) if jumbled else max(self._wary - 1, 0)
            self._provisional = False
            pile.lay(card, image)
        self._settle(image, card.quad)
        return sightings

    def _look_at_table(self, image: Image, box: Box) -> list[Sighting]:
        """Look where something has come to rest away from the pile."""
        pile, retry = self.pile, self._unsettled is not None
        self._unsettled = None
        unproven = self._provisional or self.gone_s() > CLEARED_S  # the camera may be nearer or further than it was
        searching = unproven and self._t - self._searched_at > SEARCH_ALL_SIZES_S
        sizes = [span(pile.top.quad)] if pile and not searching else self._all_sizes(image)
        found = [find for size in sizes for find in self.eyes.find(image, size, box.grown(size * 0.55))]
        if pile:
            # What a look at the pile covers is left to that. Once the pile has gone, its old spread counts for nothing.
            covered = Box.of(image) if self.lost_since is None else Box.around(pile.top.quad, LOOK_SIDE - 1)
            found = [
                find
                for find in found
                if find.kind == INDEX_CLASS or not (pile.could_be(find.quad) and covered.holds(centre(find.quad)))
            ]
        view = self.eyes.read(image, found)
        cards = [card for card in view.cards if card.under_hand < 0.5 and _plain(card)]
        known = self._others
        gone = [old for old in known if box.holds(centre(old.quad)) and not any(_same(old, card) for card in cards)]
        new = [card for card in cards if not any(_same(old, card) for old in known)]
        if new and not retry and not all(card.sure for card in new):
            self._unsettled = box  # look once more before believing it
            return []
        self._others = [old for old in known if not any(old is other for other in gone)][-50:] + new
        self._swept |= {old.card for old in gone}
        return self._elsewhere(image, view, new, gone, known) if new else []

    def _elsewhere(
        self, image: Image, view: View, new: list[Reading], gone: list[Reading], known: list[Reading]
    ) -> list[Sighting]:
        """Decide what cards that have appeared away from the pile are: the pile itself, a first card, or leftovers."""
        pile, card = self.pile, new[0]
        if (
            pile
            and (moved := next((one for one in new if one.card == pile.top.card), None))
            and not self._round_is_over()
        ):
            where_it_was = self.eyes.look(image, [span(pile.top.quad)], Box.around(pile.top.quad, LOOK_SIDE))
            if not pile.top_among([one for one in where_it_was.cards if not _same(one, moved)]):
                self._others = [other for other in self._others if other is not moved]
                pile.follow(moved, image)
                self._settle(image, moved.quad)
                return []
        alone = len(new) == 1 and not neighbours(view, card)
        covers = [old for old in known if old.card != card.card and overlap(card.quad, old.quad) > 0.2]
        vacant = not pile or self._provisional or self.gone_s() > CLEARED_S
        if alone and not covers and card.card not in {old.card for old in gone}:
            if not pile or self._provisional or self._starts_a_round(pile, card, vanished=True):
                return [self._adopt(image, card, Move.START)]
        # Any two of these say that it is the pile: cards land there, the old one is gone, the round is not over.
        elif len(new) == 1 and (not pile or (card.sure and (bool(covers) + vacant + (not self._wary)) >= 2)):
            return [self._adopt(image, card, Move.PLAY)]
        elif {one.card for one in new} - {old.card for old in gone}:
            self.rest()
        return []


def _plain(card: Reading) -> bool:
    """Whether a card is clear enough to be believed where there is no pile to vouch for it."""
    return card.score >= PLAIN_SCORE and card.confidence >= PLAIN_CONFIDENCE


def _same(old: Reading, card: Reading) -> bool:
    return displacement(old.quad, card.quad) < 3 * SAME_POSE and (old.card == card.card or not (old.sure and card.sure))
