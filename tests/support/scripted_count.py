"""Short counts for the counting tests."""

from scorekeeper.counting import scans, taps
from scorekeeper.counting.reckoning import CountSummary, opened
from scorekeeper.counting.spots import Spot
from scorekeeper.views import counts
from support.scripted_game import ScriptedGame


def lying(*names, x=0.0, y=0.0, step=0.3, sure=True, on_pile=False):
    """Cards in a row, each showing one corner. Places are in card lengths."""
    spots = []
    for place, name in enumerate(names):
        left, top = 100 * (x + step * place), 100 * y
        outline = ((left, top), (left + 64, top), (left + 64, top + 100), (left, top + 100))
        spots.append(Spot(name, sure, ((left + 12, top + 12),), outline, on_pile))
    return spots


class ScriptedCount:
    """Ann has gone out. Unless a tap says otherwise, it is on the first heap."""

    def __init__(self, game=None, round_=None, camera=False):
        self.game = game or ScriptedGame()
        self.count = opened(self.game.history, round_ or self.game.now["round"])
        self.tap("winner", winner=0)
        if camera:
            self.tap("scan")

    @property
    def reckoning(self):
        return CountSummary(self.count, self.game.history)

    @property
    def shown(self):
        return counts.view(self.count, self.game.history)

    @property
    def heap(self):
        return self.shown["heaps"][0]

    @property
    def points(self):
        return self.heap["points"]

    @property
    def parts(self):
        return {part["title"]: part["points"] for part in self.heap["parts"]}

    @property
    def asked(self):
        return [card["card"] for question in self.shown["questions"] for card in question["cards"]]

    def id_of(self, name):
        return next(card.id for card in self.count.cards if card.card == name)

    def tap(self, do, **keys):
        holder = next(iter(self.reckoning.holders), None)
        self.count = taps.applied(self.reckoning, {"do": do, "holder": holder, **keys})

    def type(self, keys):
        for key in keys:
            self.tap("key", key=key)

    def photo(self, readings):
        self.count = self.count.photographed(self.reckoning.holders[0], readings)

    def sees(self, *spots, times=2):
        for _ in range(times):
            self.count = scans.scanned(self.count, spots, self.reckoning.pile)

    def confirm(self):
        self.game.say(**self.reckoning.event.to_json())
        return self.game.scores
