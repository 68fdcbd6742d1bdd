"""The rules in plain words: a line for each choice at set-up, and the pages of those in force."""

from .cards import ALL_CARDS, NUMBERS
from .events import Json
from .rules import Edition, HouseRule, Rules, Scoring

EDITIONS = {
    Edition.CLASSIC: ("Classic", "108 cards, with Wild and Wild Draw Four."),
    Edition.Y2018: ("2018", "Adds Shuffle or Swap Hands and blank wilds, worth 40."),
    Edition.Y2022: ("2022", "Those wilds are worth 50, and a round starts on a number."),
    Edition.H2O: ("H2O", "The waterproof deck, with Downpour wilds."),
}
HOUSE_RULES = {
    HouseRule.STACKING: ("Stacking", "Answer a Draw Two or Wild Draw Four with the same kind, and the sum moves on."),
    HouseRule.STACK_ANY: ("Stack anything", "Either draw card answers either, if it may be played on the top card."),
    HouseRule.SEVEN_O: ("Seven-0", "A 7 trades hands with anyone. A 0 passes every hand on."),
    HouseRule.JUMP_IN: ("Jump in", "Anyone may play the very same card out of turn, except a wild."),
    HouseRule.KEEP_DRAWING: ("Keep drawing", "Whoever draws goes on drawing until they can play."),
    HouseRule.WILD_COUNTS: ("A wild counts", "Holding a wild also makes a Wild Draw Four a bluff."),
    HouseRule.NO_CHALLENGE: ("No challenges", "A Wild Draw Four cannot be challenged."),
}
SCORINGS = {
    Scoring.WINNER: ("Winner takes all", "Whoever goes out scores all the cards left. First to the target wins."),
    Scoring.LOWEST: ("Lowest wins", "You score your own cards. When anyone reaches the target, the lowest total wins."),
    Scoring.ELIMINATION: ("Last one standing", "You score your own cards, and reaching the target puts you out."),
    Scoring.PARTNERS: ("Partners", "Sit opposite your partner. Going out scores the other side's cards for both."),
    Scoring.WINS: ("Rounds won", "No points: each round is worth 1."),
}
ALWAYS = (
    ("Dealing", "Everyone gets 7 cards. The player on the dealer's left goes first. The deal moves left each round."),
    ("Matching", "Play a card of the same colour, number or symbol, or a wild. After a wild, match the named colour."),
    ("A wrong card", "Take it back; there is no penalty. If the next player plays on it, it stays."),
    ("Skip", "The next player misses a turn."),
    ("Reverse", "Play goes the other way. With two players it works like a Skip."),
    ("Draw Two", "The next player takes 2 cards and misses a turn."),
    ("Wild", "Play it on anything, and name a colour."),
    ("Wild Draw Four", "Name a colour; the next player takes 4 cards and misses a turn. It is only fair if you hold no "
     "card of the colour in force before it. A matching number does not count."),
    ("Calling UNO", "Call UNO just before or after playing your second-last card. If you are caught before the next "
     "card or draw, take 2."),
    ("Going out", "If the last card makes someone draw, they still draw, and those cards score."),
    ("An empty draw pile", "Shuffle all but the top discard. Colour, direction and turn carry on."),
)  # fmt: skip
DRAWING = "Drawing", "You may draw one card even if you could play. If it fits, you may play it at once."
CHALLENGE = "Challenging a Wild Draw Four", (
    "Only its victim may challenge, before the next card or draw, and not if it was a last card. If it was a bluff, "
    "its player takes the 4 and the challenger plays. If it was fair, the challenger takes 6 and misses the turn."
)  # fmt: skip
FIRST_CARD = "The first card", (
    "A Skip or Draw Two hits the dealer's left. After a Reverse the dealer goes first. A Wild Draw Four goes back. "
    "For any other wild the first player names the colour."
)  # fmt: skip
FIRST_CARD_2022 = "The first card", "A round starts on a number. Anything else goes back."
NEWER_WILDS = (
    ("Shuffle Hands", "A wild. All hands are shuffled together and dealt out again, starting on the player's left."),
    ("Swap Hands", "A wild. Trade hands with anyone."),
    ("Blank wild", "A wild, plus whatever your family wrote on it."),
)
DOWNPOUR = "Downpour", "A wild. Everyone else takes 1 or 2 cards, and nobody misses a turn."


def choices() -> Json:
    tables = {"editions": EDITIONS.items(), "rules": HOUSE_RULES.items(), "scorings": SCORINGS.items()}
    listed = {
        key: [{"value": value, "title": title, "text": text} for value, (title, text) in rows]
        for key, rows in tables.items()
    }
    kinds = {card.symbol: card for card in ALL_CARDS if card.symbol not in NUMBERS}
    return listed | {
        "targets": {scoring: scoring.usual_target for scoring in Scoring},
        "suggested": {Edition.Y2022: Scoring.WINS},  # that sheet makes going out the whole goal
        "values": {
            edition: [
                {"symbol": s, "title": c.symbol_title, "points": Rules(edition).points(c)} for s, c in kinds.items()
            ]
            for edition in Edition
        },
    }


def in_force(rules: Rules) -> list[Json]:
    official = [*ALWAYS, FIRST_CARD_2022 if rules.edition is Edition.Y2022 else FIRST_CARD]
    official += [] if HouseRule.KEEP_DRAWING in rules.house else [DRAWING]
    official += [] if HouseRule.NO_CHALLENGE in rules.house else [CHALLENGE]
    official += {Edition.CLASSIC: [], Edition.H2O: [DOWNPOUR]}.get(rules.edition, list(NEWER_WILDS))
    values = {
        card.symbol_title: rules.points(card)
        for card in ALL_CARDS
        if card.symbol not in NUMBERS or card.symbol in rules.values
    }
    pages = [(*HOUSE_RULES[rule], True) for rule in HouseRule if rule in rules.house]
    pages.append(
        ("Winning", f"{SCORINGS[rules.scoring][1]} The target is {rules.target}.", rules.scoring is Scoring.ELIMINATION)
    )
    pages += [(title, text, False) for title, text in official]
    if rules.scoring is not Scoring.WINS:
        listed = ", ".join(f"{title} {points}" for title, points in values.items())
        pages.append(("Points", f"Numbers are worth what they say. {listed}.", bool(rules.values)))
    return [{"title": title, "text": text, "house": house} for title, text, house in pages]
