"""A count, as every screen shows it."""

from collections.abc import Iterator

from ..counting.count import ASKED_ABOUT, Count, EntryMethod, Holder, LeftOut, Leftover, Part
from ..counting.reckoning import CountSummary
from ..counting.scans import is_cleared_away
from ..game import rulings, scoring
from ..game.cards import parse_card
from ..game.deck import KNOCK_OUT, Effect
from ..game.events import Json
from ..game.history import History
from ..game.options import Scoring
from ..language import joined, say, say_as, say_count
from .words import gains_in_words

TITLES = {
    EntryMethod.TYPED: say("Typed"),
    EntryMethod.TAPPED: say("Tapped"),
    EntryMethod.SCAN: say_as("noun", "Scan"),
    EntryMethod.PHOTO: say("Photo"),
}
WHICH, SURE, TWICE = say("Which?"), say("Sure?"), say("Twice?")
QUESTIONS = {
    LeftOut.THROWN: say("What lies on the pile is not counted. Spread any leftovers out beside it."),
    LeftOut.LATE: say("What came after the others were cleared away is not counted."),
}


def _card(reckoning: CountSummary, card: Leftover) -> Json:
    name = card.card if reckoning.in_the_deck(card.card) else None  # the game's edition may have been corrected since
    doubt = WHICH if not name else SURE if not card.sure else TWICE if card.maybe_twice else None
    points = name and reckoning.round.rules.points(parse_card(name))
    return {"id": card.id, "card": name, "doubt": doubt, "points": points}


def _part(reckoning: CountSummary, part: Part) -> Json:
    alike = [one.id for one in reckoning.parts(part.holder) if one.way is part.way]
    return {
        "id": part.id,
        "title": joined([TITLES[part.way], alike.index(part.id) + 1 if len(alike) > 1 else None]),
        "typed": part.typed,
        "cards": [_card(reckoning, card) for card in reckoning.count.cards_in(part.id)],
        "points": scoring.worth(reckoning.round.rules, reckoning.listed([part])),
        "repeated": part.id in reckoning.repeats,
    }


def _advice(reckoning: CountSummary, parts: list[Part]) -> str | None:
    count = reckoning.count
    cards = count.cards_in(*(part.id for part in parts if part.id not in reckoning.repeats))
    if unread := sum(card.card is None for card in cards):
        return say_count(
            "{count} could not be read, and is not in the total. Tap the question mark.",
            "{count} could not be read, and are not in the total. Tap the question mark.",
            unread,
        )
    if any(not card.sure for card in cards):
        return say("Check the cards marked “{mark}”. Tap any card to change it.", mark=SURE)
    if any(card.maybe_twice for card in cards):
        return say("A card marked “{mark}” is like one counted before. Remove it if it is the same card.", mark=TWICE)
    if count.watching and count.watching in [part.id for part in parts] and not count.cards_in(count.watching):
        if cards:
            return say("Spread the next cards face up beside the pile.")
        return say("Spread the cards face up beside the pile.")
    seen = [card for card in cards if card.spot]
    if seen and (is_cleared_away(count) or all(card.missed for card in seen)):
        return say("The cards have moved or gone, and stay counted. Scan more adds others.")
    return say("Tap any card to change or remove it.") if cards else None


def _tally(reckoning: CountSummary, holder: Holder) -> Json | None:
    """Hold the cards that are counted against those that were left. Typed points do not say how many they are."""
    expected, parts = reckoning.expected(holder), reckoning.parts(holder)
    if expected is None or any(part.typed for part in parts):
        return None
    seen = len(reckoning.count.cards_in(*(part.id for part in parts if part.id not in reckoning.repeats)))
    cards = rulings.cards(expected)
    if seen in (0, expected):
        said = say("That is all {cards}.", cards=cards) if seen > 1 else say("I expect {cards}.", cards=cards)
    else:
        check = say("Is one hidden, or still in a hand?") if seen < expected else say("Is one of them not a leftover?")
        said = joined([say("I expect {cards}, and see {seen}.", cards=cards, seen=seen), check])
    return {"expected": expected, "seen": seen, "differs": seen not in (0, expected), "sentence": said}


def _heap(reckoning: CountSummary, holder: Holder) -> Json:
    left, parts = reckoning.left(holder), reckoning.parts(holder)
    return {
        "holder": holder,
        "points": None if left is None else scoring.worth(reckoning.round.rules, left),
        "wanted": reckoning.is_wanted(holder),
        "watched": any(part.id == reckoning.count.watching for part in parts),
        "parts": [_part(reckoning, part) for part in parts],
        "advice": _advice(reckoning, parts),
        "tally": _tally(reckoning, holder),
    }


def _draw_first(reckoning: CountSummary) -> str | None:
    """Say who must draw before the cards are counted."""
    last, rules = reckoning.last_card, reckoning.round.rules
    if not (last and last.top and last.last_play.player is not None):
        return None
    if last.top.does(Effect.OTHERS_DRAW):
        owed = say("Everyone else takes {count} first, and those cards count too.", count=last.top.face.count)
    elif last.penalty and last.penalty.victim not in reckoning.knocked_out:
        known, count = rules.turns and last.victim_is_known, last.penalty.count
        who = reckoning.game.seating.name(last.penalty.victim) if known else rulings.NEXT_PLAYER
        owed = say("{victim} takes {count} first, and those cards count too.", victim=who, count=count)
        if last.top.does(Effect.DRAW_UNTIL):
            takes = rulings.taking(last.top, count, rules.deck.color_word)
            owed = say("{victim} {takes} first, and those cards count too.", victim=who, takes=takes)
    else:
        return None
    if reckoning.last_card_is_certain:
        return joined([say("The last card was a {card}.", card=last.top.title), owed])
    return joined([say("Was the {card} the last card? If so:", card=last.top.title), owed])


def _reminders(reckoning: CountSummary) -> Iterator[str]:
    past, name = reckoning.round, reckoning.game.seating.name
    if reckoning.winner is None or past.rules.scoring is Scoring.WINS:
        return
    if not past.score and (draw_first := _draw_first(reckoning)):
        yield draw_first
    if past.pile and (side := past.rules.deck.sides[past.pile.side].title):
        yield rulings.COUNT_THE_SIDE(side=side)
    if any(card.spot and card.spot.on_pile and isinstance(card.group, int) for card in reckoning.count.cards):
        yield say("Some leftovers lie on the pile. Check that none is hidden beneath them.")
    for partner in past.side(reckoning.winner) - {reckoning.winner}:
        yield say("Leave out {player}'s cards.", player=name(partner))
    for player in past.resting if past.rules.scoring.own_cards else ():
        if player != reckoning.winner and player not in reckoning.held:
            yield say("{player} was not dealt in, and takes the round's highest score.", player=name(player))


def _knock_outs(reckoning: CountSummary) -> Json | None:
    past, winner = reckoning.round, reckoning.winner
    if not past.rules.deck.hand_limit or winner is None or past.rules.scoring is Scoring.WINS:
        return None
    return {
        "limit": past.rules.deck.hand_limit,
        "points": past.rules.value(KNOCK_OUT),
        "players": [{"seat": player, "out": player in reckoning.knocked_out} for player in reckoning.losers],
    }


def view(count: Count, history: History) -> Json:
    reckoning = CountSummary(count, history)
    game, outcome = reckoning.game, reckoning.event and history.consider(reckoning.event)[-1]
    saved = outcome and outcome.game.sheet.round(count.round)
    return {
        "round": count.round,
        "editing": bool(count.basis),
        "offered": count.offered,
        "unsaved": reckoning.is_unsaved,
        "winner": reckoning.winner,
        "candidates": list(reckoning.candidates),
        "side": pile.side if (pile := reckoning.round.pile) else None,
        "knockOuts": _knock_outs(reckoning),
        "heaps": [_heap(reckoning, holder) for holder in reckoning.holders],
        "questions": [
            {"why": QUESTIONS[reason], "cards": [_card(reckoning, card) for card in cards]}
            for reason in ASKED_ABOUT
            if (cards := [card for card in count.cards_in(reason) if card.card])
        ],
        "leftOut": [
            _card(reckoning, card)
            for card in count.cards_in(LeftOut.PILE, LeftOut.REMOVED, LeftOut.EARLIER)
            if card.card and (card.group is not LeftOut.EARLIER or not card.missed)
        ],
        "reminders": list(_reminders(reckoning)),
        "queries": list(outcome.ruling.queries) if outcome else [],
        "readingPhoto": bool(count.photos_pending),
        "outcome": saved and saved.score and gains_in_words(game, saved.score.gains),
        "seal": reckoning.seal,
    }
