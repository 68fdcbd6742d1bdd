"""Follows the players of one game: it names each card and draw that the camera sees, and learns the seats."""

from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from typing import NamedTuple

from vision.following.sighting import Doubt, Draw, Sighting

from ..game.events import Event, Kind
from ..game.history import Entry, History
from ..game.round import Round
from ..game.state import Game
from . import teaching
from .hints import matched
from .seats import REACH_DEGREES, Seats, between
from .whose import DRAW_BLUR_DEGREES, DRAW_OUT_OF_VIEW, SURE, UNSEEN_DRAW, Whose, whose_card, whose_draw, whose_first

PLAIN_DRAW, LIKELY_DRAW, FAINT_DRAW, POSSIBLE_DRAW = 0.7, 0.5, 0.2, 0.08  # chances that a hand was at the draw pile
IN_VIEW = 0.7  # the share of draws that must be seen, for one that was not to mean anything
KEEN = 8  # this many draws must be seen for each that is missed, before anyone is reminded of a penalty
DRAW_AND_PLAY_S = 0.8  # nobody does both in less
HINTS_KEPT = 6
OWN_DRAW = 0.12  # the share of cards that are played straight after a draw
SEEN, PERHAPS_SEEN = 0.85, 0.12  # chances that a hint was a certain player's draw
CAMERA_TURNED = 0.5  # the odds of that, against a hand having turned the pile
FITS = 1 / 2000  # a bearing's least chance by the degree
MISFITS = 2  # this many cards in a row from where nobody sits mean that the camera, or the family, has moved

Submit = Callable[[Event], Entry | None]
DRAW = Event(Kind.DRAW, camera=True, guess=False)


class Played(NamedTuple):
    bearing: float | None
    draws: list[int]  # the events of those that nobody saw, and that only this card vouches for


class Players:
    def __init__(self, anchored: bool) -> None:
        """Arms show the order of the seats, but not whose each is. That is `anchored` once one name is known."""
        self.seats, self.anchored = Seats(), anchored
        self._plays: dict[int, Played] = {}  # this round's, by event
        self._unnamed: dict[int, frozenset[int] | None] = {}  # what its events would put in doubt, once anchored
        self._hints: list[Draw] = []  # draws since the last card that were too faint to write down
        self._rivals: list[tuple[Seats, float]] = []  # the seats if the camera was turned, and the odds of that
        self._reseated = self._stirred = False
        self._seen = self._unseen = self._misfits = self._heeded = 0

    @property
    def _sees_draws(self) -> bool:
        return self._seen + 1 >= IN_VIEW * (self._seen + self._unseen + 1)

    def knows(self, player: int) -> bool:
        return self.anchored and player in self.seats.reaches

    def begin_round(self) -> None:
        self._plays, self._unnamed, self._hints = {}, {}, []

    def _write(self, game: Game, event: Event, player: int, doubts: Set[int], submit: Submit) -> Entry | None:
        """An event comes as a guess or not. Until the seats are anchored, every name is one."""
        named = replace(event, player=game.seating.name(player), doubts=tuple(game.names(doubts)))
        entry = submit(named if self.anchored else replace(named, guess=True, doubts=None))
        if entry and not self.anchored:
            self._unnamed[entry.number] = None if event.guess else frozenset(doubts)
        return entry

    def drew(self, game: Game, round_: Round, draw: Draw, submit: Submit) -> None:
        whose = whose_draw(game, round_, self.seats, draw)
        owes = round_.owed(whose.player)
        expected = owes or whose.player == round_.whose_turn(game.seating) or not round_.led
        in_order = self.seats.reaches and all(hint.chance < LIKELY_DRAW for hint in self._hints)
        if in_order and expected and whose.sure and draw.chance >= (FAINT_DRAW if owes else PLAIN_DRAW):
            self._seen += 1
            self._write(game, DRAW, whose.player, set(), submit)
        elif draw.chance >= POSSIBLE_DRAW:
            self._hints = [*self._hints, draw][-HINTS_KEPT:]
        self._stirred = True

    def whose(self, game: Game, round_: Round, play: Event, sighting: Sighting, seats: Seats) -> Whose:
        assert play.card
        if not seats.reaches:
            return whose_first(game, round_, sighting.bearing, self._hints)
        unseen = UNSEEN_DRAW if self._sees_draws else DRAW_OUT_OF_VIEW
        hinted = sorted((max(min(2 * hint.chance, 1), unseen) for hint in self._hints), reverse=True)
        unsettled = play.gap or sighting.doubt is not Doubt.NONE or not play.sure
        if self._unnamed and None not in self._unnamed.values():  # only the names are guesses, and not the turn
            round_ = replace(round_, turn_in_doubt=round_.gap or not round_.sure)
        whose = whose_card(
            game, round_, seats, play.card, sighting.bearing, (*hinted, unseen), unsettled or self._reseated
        )
        if self._reseated:  # the turn was worked out for the old seats
            return replace(whose, passed=(), mistaken=False)
        return whose if self._seen else replace(whose, out_of_turn=False)

    def _refitted(self, game: Game, round_: Round, play: Event, sighting: Sighting) -> Whose:
        """The seats turn with the pile if that fits better, and are forgotten if cards come from none of them."""
        if (turned := sighting.turned) is not None:  # a card looks much the same upside down
            self._rivals = [
                (self.seats.turned(turned + half), CAMERA_TURNED)
                for half in (0, 180)
                if abs(between(0, turned + half)) > REACH_DEGREES
            ]
        whose = self.whose(game, round_, play, sighting, self.seats)
        rivals = [(seats, odds, self.whose(game, round_, play, sighting, seats)) for seats, odds in self._rivals]
        self._rivals = []
        for seats, before, other in rivals:
            odds = before * other.fit / whose.fit if whose.fit else 0
            if odds > 1:
                self.seats, seats, whose, other, odds = seats, self.seats, other, whose, 1 / odds
            if odds > 1 - SURE:
                self._rivals.append((seats, odds))
                whose = whose.or_else(other, odds)
        fits = self.seats.likelihood(whose.player, round_.ring(game.seating), sighting.bearing) >= FITS
        self._misfits = 0 if fits else self._misfits + 1
        if self._misfits < MISFITS:
            return whose if fits else replace(whose, out_of_turn=False)
        self.seats, self.anchored, self._misfits = Seats(), False, 0
        return self.whose(game, round_, play, sighting, self.seats)

    def _were_seen(self, game: Game, round_: Round, passed: Sequence[int], player: int, t: float) -> list[float]:
        """Return the chance that each of those passed over was seen to draw, and last that the player was."""
        ring = round_.ring(game.seating)
        victims = [(debt.player, 1.0) for debt in round_.debts if debt.pending and debt.player in ring]
        own = (player, OWN_DRAW if round_.drew != player or passed else 0)

        def fit(one: int, hint: Draw) -> float:
            if one == player and t - hint.t < DRAW_AND_PLAY_S:
                return 0
            return 360 * self.seats.likelihood(one, ring, hint.bearing, DRAW_BLUR_DEGREES)

        return matched(self._hints, [*victims, *((one, 1.0) for one in passed), own], fit)[len(victims) :]

    def played(self, game: Game, round_: Round, play: Event, sighting: Sighting, submit: Submit) -> None:
        """Write down the draws that this card implies, and then the card."""
        whose = self._refitted(game, round_, play, sighting)
        player, passed = whose.player, () if whose.out_of_turn else whose.passed
        if (whose.sure or player not in self.seats.reaches) and sighting.bearing is not None:
            self.seats = self.seats.taught(player, sighting.bearing)
        *others, own = self._were_seen(game, round_, passed, player, sighting.t)
        unseen = {one for one, chance in zip(passed, others, strict=True) if chance < PERHAPS_SEEN}
        if len(unseen) > 1 and self._sees_draws:  # the turn was lost, or they have played out of it
            whose = replace(whose, mistaken=True)
        drawers, doubts = [] if whose.mistaken else list(passed), set() if whose.sure else set(whose.possible)
        if unseen and (play.gap or sighting.doubt is not Doubt.NONE):  # they may have played, and not drawn
            play, drawers = replace(play, gap=True), []
            doubts.update(passed)
        elif whose.mistaken:
            doubts.update(passed if len(unseen) < 2 else ())
        elif self._sees_draws:
            doubts.update(unseen)
        self._seen, self._unseen = self._seen + len(set(drawers) - unseen), self._unseen + bool(unseen and drawers)
        if own >= SEEN and not whose.mistaken:
            drawers.append(player)
            self._seen += 1
        elif own >= PERHAPS_SEEN or not self._sees_draws:
            doubts.add(player)
        pending = any(debt.pending for debt in round_.debts)
        if sum(hint.chance >= PLAIN_DRAW for hint in self._hints) > len(drawers) + 1 + pending:  # play went right round
            doubts.update(round_.hands)
        drawn = {one: self._write(game, DRAW, one, set(), submit) for one in drawers}
        keen = self._seen >= KEEN * (self._unseen + 1) and not self._stirred
        untaken = keen and pending
        play = replace(play, guess=not whose.sure or self._reseated, untaken=untaken)
        self._hints, self._reseated, self._stirred = [], False, False
        if entry := self._write(game, play, player, doubts, submit):
            inferred = [draw.number for one in unseen if (draw := drawn.get(one))]
            self._plays[entry.number] = Played(sighting.bearing, inferred)

    def taken_back(self, number: int, submit: Submit) -> None:
        """A card that is lifted again may have been out of turn, so it vouches for no draws."""
        for draw in self._plays.pop(number, Played(None, [])).draws:
            submit(Event(Kind.UNDO, of=draw))

    def heed(self, history: History, submit: Submit) -> None:
        """Learn from what the family has said since last time: who played a card, or who went out."""
        entries, self._heeded = history.entries[self._heeded :], len(history.entries)
        for entry in entries:
            said, facts = entry.written, entry.written.set or {}
            if said.event is Kind.CORRECT and facts.get("player") and "camera" not in facts:
                self._told(history, entry.root, facts["player"], submit)
            elif said.event is Kind.OUT and said.player and self._plays and not self.anchored:
                self._unnamed = {}
                self._told(history, max(self._plays), said.player, submit)

    def _told(self, history: History, number: int, name: str, submit: Submit) -> None:
        game, bearing = history.game, self._plays[number].bearing if number in self._plays else None
        if not game or bearing is None or (really := game.seating.known_as(name)) not in (ring := game.seating.playing):
            return
        assert really is not None
        if not self.anchored:
            everyone = teaching.turned_to(ring, self.seats.nearest(ring, bearing), really)
            self.seats, self.anchored = self.seats.given_to(everyone), True
            for correction in teaching.renamed(history, game, self._unnamed, everyone):
                submit(correction)
            self._unnamed = {}
        elif (owner := teaching.has_changed_places(self.seats, ring, bearing, really)) is not None:
            self.seats = self.seats.given_to({owner: really, really: owner})
            self._reseated = True
            submit(teaching.reseated(game, owner, really))
        self.seats = self.seats.taught(really, bearing)
