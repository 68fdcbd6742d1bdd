"""What the camera saw, as events of the game in hand."""

from dataclasses import replace

from vision.following.sighting import Doubt, Move, Sighting

from ..game.cards import parse_card
from ..game.events import Event, Kind
from ..game.history import History
from ..game.rulings import Finding, Verdict
from ..game.state import Game

LEAST_PLAYS = 5  # fewer cards than this were a false start, not a round that needs its points


def _plays(game: Game) -> int:
    count, round_ = 0, game.round
    while round_ and round_.before and count < LEAST_PLAYS:
        count, round_ = count + 1, round_.before
    return count


def _is_illegal(history: History, event: Event) -> bool:
    return history.consider(event)[-1].ruling.verdict is Verdict.ILLEGAL


def events_for(history: History, sighting: Sighting) -> list[Event]:
    game = history.game
    if not game or game.winners:
        return []
    gap = sighting.doubt is Doubt.GAP
    card, round_ = parse_card(sighting.card.name), game.round
    seen = Event(Kind.PLAY, card=card, camera=True, sure=sighting.card.sure)
    flip_again = game.alarm and game.alarm.ruling.finding is Finding.FLIP_AGAIN
    top = history[round_.number] if round_ else None
    # A corrected card goes by two names: what the camera called it, and what it is.
    top_names = {str(event.card) for event in (top.written, top.event) if event} if top else set()

    if sighting.move is Move.TAKE_BACK:
        return [Event(Kind.TAKE_BACK, camera=True)] if sighting.card.name in top_names and _plays(game) else []
    if sighting.move is Move.START or flip_again:
        if sighting.card.name in top_names and not _plays(game) and not flip_again:
            return []  # someone tapped it in first
        ended = [Event(Kind.END, camera=True)] if _plays(game) >= LEAST_PLAYS else []
        return [*ended, replace(seen, event=Kind.START, gap=gap)]
    if not top:
        resting = game.round_number > 1 and gap  # leftovers, thrown down after an `out`
        return [] if resting else [seen]
    if sighting.card.name in top_names and (
        sighting.beneath is None or (not top.written.camera and sighting.beneath != sighting.card.name)
    ):
        return []  # the pile was found again after a restart, or someone tapped the card in first
    play = replace(seen, gap=gap or sighting.beneath not in top_names)
    return [replace(play, gap=True) if sighting.doubt and _is_illegal(history, play) else play]


def accuses(history: History, sighting: Sighting) -> bool:
    events = events_for(history, sighting)
    return len(events) == 1 and _is_illegal(history, events[0])
