"""Whole games as observations, with missed cards, wrong readings and stray arms. No honest play is accused."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from support.scripted_camera import ScriptedCamera, card, moved, unsure
from vision.reading.labels import CARDS, split
from vision.tracking.observation import HandMotion

DECK = [*CARDS[:52] * 2, *["wild"] * 4]
ROUNDS = 3


def fits(name, top):
    (color, symbol), (top_color, top_symbol) = split(name), split(top)
    return None in (color, top_color) or color == top_color or symbol == top_symbol


class SimulatedFamily(ScriptedCamera):
    def __init__(self, seed):
        super().__init__()
        self.rng, self.tally, self.top = Random(seed), Counter(), None

    def landing(self, name):
        return card(name, self.rng.gauss(0, 9), self.rng.gauss(0, 9), self.rng.uniform(0, 180))

    def about_one(self):
        return self.rng.uniform(0.8, 1.2)

    def lands(self, name, seat):
        self.lay(name, 90 * seat, self.about_one())
        self.pile[-3:-1] = [moved(one, self.rng.gauss(0, 3), self.rng.gauss(0, 3)) for one in self.pile[-3:-1]]

    def plainly(self, name, seat):
        self.lands(name, seat)
        self.wait(0.4)

    def covered_at_once(self, name, seat):
        self.lands(name, seat)
        self.shows_in_passing(self.pile[-1], self.rng.randrange(3), whole=self.rng.random() < 0.5)

    def with_the_reach_unseen(self, name, seat):
        self.lay(name, 90 * seat, cards=0)
        self.shows_in_passing(self.pile[-1])
        self.wait(self.rng.choice((0, 0.6)))

    def while_frozen(self, name, _):
        self.pile.append(self.landing(name))
        self.frame(HandMotion(covered=1), after_gap=True)

    def misread(self, name, seat):
        self.lands(name, seat)
        true, wrong = self.pile[-1], self.rng.choice(CARDS)
        self.pile[-1] = unsure(true, wrong)
        self.wait(self.rng.choice((0.2, 1.5)))
        self.pile[-1] = true
        self.wait(0.2)
        self.shows_in_passing(true)

    def unread(self, _, seat):
        self.lands(None, seat)
        self.wait(self.rng.choice((0.2, 1.5)))

    def fidget(self):
        kind = self.rng.randrange(4)
        if kind == 0:  # an arm goes across
            self.reach(self.rng.gauss(0, 0.1))
        elif kind == 1:  # the pile is nudged
            self.reach(0)
            self.pile = [moved(one, 8, -5) for one in self.pile]
        elif kind == 2:  # a card hovers
            self.lay(replace(self.landing(self.rng.choice(CARDS)), under_hand=1), cards=self.about_one())
            self.wait(1, HandMotion(covered=1, held=1))
            self.reach(-self.about_one())
            self.pile.pop()
        else:  # a peek
            self.reach(-0.5)
            lifted = self.pile.pop()
            self.beside = [moved(lifted, 95, 0)]
            self.wait(1, HandMotion(held=1))
            self.beside = []
            self.lay(moved(lifted, 3, -3), cards=0.5)
        self.wait(0.4)

    def misplay(self, name, seat):
        self.wait(1.5)
        before, self.said = self.said, []
        self.plainly(name, seat)
        self.tally.update(misplays=1, caught=f"play {name} illegal" in self.said)
        self.take_back(self.about_one())
        self.said = before

    def turn(self, hand, seat):
        wrong, right = ([name for name in hand if fits(name, self.top) is legal] for legal in (False, True))
        if wrong and self.rng.random() < 0.08:
            self.misplay(wrong[0], seat)
        if not right:
            hand.append(self.rng.choice(DECK))
            return
        hand.remove(name := self.rng.choice(right))
        mishaps = (self.covered_at_once, self.with_the_reach_unseen, self.while_frozen, self.misread, self.unread)
        how = self.rng.choice(mishaps) if self.rng.random() < 0.15 else self.plainly
        how(name, seat)
        self.top = name
        self.tally.update(plays=1)
        if self.rng.random() < 0.2 and self.pile[-1].name:
            self.fidget()

    def round(self):
        hands, turn = [self.rng.sample(DECK, 7) for _ in range(4)], 0
        self.top = self.rng.choice(CARDS[:10])
        self.start(self.top)
        while all(hands):
            self.turn(hands[turn % 4], turn % 4)
            turn += 1
        self.wait(1.5)
        rest = [hand[0] for hand in hands if hand]
        self.scan(*(card(name, 130 * place - 130, 220, neighbours=1) for place, name in enumerate(rest)))
        self.play(self.rng.choice(DECK))
        self.sweep()
        self.wait(4)


@pytest.mark.parametrize("seeds", [range(0, 8), range(8, 16)])
def test_no_honest_play_is_accused_and_most_are_checked(seeds):
    tally = Counter()
    for seed in seeds:
        family = SimulatedFamily(seed)
        for _ in range(ROUNDS):
            family.round()
        assert [said for said in family.said if said.endswith("illegal")] == [], f"seed {seed}"
        assert sum(said.startswith("start") for said in family.said) == ROUNDS, f"seed {seed}"
        tally += family.tally + Counter(checked=sum(said.count(" ") == 1 for said in family.said if "play" in said))
    assert tally["checked"] > 0.7 * tally["plays"]
    assert tally["caught"] > 0.75 * tally["misplays"] > 20
