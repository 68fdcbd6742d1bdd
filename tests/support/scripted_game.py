"""A game that a test plays one event at a time, so that the test reads like a short game."""

from scorekeeper.game.history import History
from scorekeeper.game.parsing import parse_event

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo"]


class ScriptedGame:
    """Begins a game and plays some cards, of which the first starts the round. `now` is the latest state, as JSON."""

    def __init__(self, *cards, players=3, **rules):
        self.history = History()
        self.say("game", players=NAMES[:players], **rules)
        for place, card in enumerate(cards):
            self.say("start" if place == 0 else "play", card=card)

    def say(self, event, **keys):
        self.now = self.history.add(parse_event({"event": event, **keys})).to_json()
        return self.now

    def play(self, card, player=None, **keys):
        return self.say("play", card=card, player=player, **keys)

    def out(self, player, left, **keys):
        return self.say("out", player=player, left=left, **keys)

    @property
    def hands(self):
        return list(self.now["hands"].values())

    @property
    def scores(self):
        return list(self.now["scores"].values())

    @property
    def ruling(self):
        return self.now["verdict"], self.now["reason"]
