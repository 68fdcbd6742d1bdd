"""Short games for the rules tests."""

from scorekeeper.game.history import History
from scorekeeper.game.parsing import parse_event

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo"]


class ScriptedGame:
    def __init__(self, *cards, players=3, **rules):
        self.history = History()
        self.say("game", players=NAMES[:players], **rules)
        for i, card in enumerate(cards):
            self.say("play" if i else "start", card=card)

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
