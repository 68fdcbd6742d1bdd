"""Families that own Flip and No Mercy. As in `family`, they know the rules from the box and not from the referee."""

import re

from support.family import COLORS, LONGEST_ROUND, POSITION, Family, FilmedFamily, color_of, face

DARK = ["pink", "teal", "orange", "purple"]


def gives(card):
    found = re.search(r"draw(\d+)$", card)
    return int(found[1]) if found else 0


class Sided(str):
    """A card as it shows, which knows what is on its back."""

    def __new__(cls, front, back):
        card = super().__new__(cls, front)
        card.back = back
        return card

    def turned(self):
        return Sided(self.back, str(self))


class OtherFamily(Family):
    colors = COLORS

    def lay(self, who, card, jumping=False):
        hand = self.hands[who]
        hand.pop(next(place for place, one in enumerate(hand) if one is card))
        self.shown, self.color_before = list(hand), self.color
        self.pile.append(card)
        self.color, self.last = color_of(card) or self.rng.choice(self.colors), who
        self.owed += gives(card)
        self.way *= -1 if "reverse" in card else 1
        self.skipped = face(card) == "skip" or (face(card) == "reverse" and len(self.alive) == 2)
        self.next = who if face(card) == "skip-all" else self.beside(who, self.way)
        self.until = card in ("wild-draw-color", "wild-roulette")
        self.tell(who, card)

    def draw_until(self, who):
        """Each card is told as it is drawn, or all of them at once."""
        count = 1
        self.take(who, 1)
        while color_of(self.hands[who][-1]) != self.color and len(self.hands[who]) < 25:
            self.take(who, 1)
            count += 1
        for drawn in self.rng.choice([[count], [None] * count]) if self.turns else ():
            self.say("draw", player=who, count=drawn)

    def misplay(self, who):
        before = {key: self.talk.now[key] for key in (*POSITION, "side")}
        if wrong := self.wrong_cards(who):
            card, reason = self.rng.choice(wrong)
            assert self.talk.play(card, who)["reason"] == reason
            after = self.say("take-back")
            assert {key: after[key] for key in before} == before

    def wrong_cards(self, who):
        return [(card, "no-match") for card in self.hands[who] if not self.fits(card) and not gives(card)]


class FlipFamily(OtherFamily):
    editions, switches = ("flip",), ("stacking", "keep-drawing", "wild-counts", "no-challenge")
    dark = False

    def deck(self):
        def side(colors, actions, wilds):
            return [f"{c}-{one}" for c in colors for one in [*"123456789", "reverse", "flip", *actions] * 2] + wilds * 4

        light = side(COLORS, ["draw1", "skip"], ["wild", "wild-draw2"])
        dark = side(DARK, ["draw5", "skip-all"], ["wild-dark", "wild-draw-color"])
        self.rng.shuffle(dark)
        return [
            Sided(*pair) for pair in (zip(dark, light, strict=True) if self.dark else zip(light, dark, strict=True))
        ]

    @property
    def colors(self):
        return DARK if self.dark else COLORS

    def deal(self):
        self.dark, self.until, self.fours = False, False, {}
        self.stock, self.pile, self.hands = self.deck(), [], {who: [] for who in self.alive}
        self.rng.shuffle(self.stock)
        for who in self.alive:
            self.take(who, 7)
        while self.stock[-1] == "wild-draw2":
            assert self.talk.say("start", card=self.stock[-1])["reason"] == "flip-again"
            self.rng.shuffle(self.stock)
        self.pile = [card := self.stock.pop()]
        self.color, self.way = color_of(card) or self.rng.choice(COLORS), 1
        self.say("start", card=card, color=self.color)
        self.next, self.last = self.beside(self.dealer, 1), None
        self.skipped, self.owed = face(card) == "skip", gives(card)
        if face(card) == "reverse":
            self.way, self.next = -1, self.dealer
        if face(card) == "flip":
            self.flip()

    def tell(self, who, card):
        self.say("play", card=card, player=who, color=self.color)
        if card in ("wild-draw2", "wild-draw-color"):
            self.fours[len(self.talk.history.entries)] = who, self.color_before in map(color_of, self.shown)
        if face(card) == "flip":
            self.flip()

    def flip(self):
        self.dark = not self.dark
        self.stock, self.pile = ([card.turned() for card in reversed(heap)] for heap in (self.stock, self.pile))
        self.hands = {who: [card.turned() for card in hand] for who, hand in self.hands.items()}
        self.color = color_of(self.pile[-1]) or self.rng.choice(self.colors)
        assert self.talk.now["top"] is None
        self.say("turn-up", card=self.pile[-1], color=self.color)

    def interrupted(self):
        top, victim = self.pile[-1], self.next
        answers = [card for card in self.hands[victim] if self.owed and face(card) == face(top)]
        if "stacking" in self.rules and answers and self.rng.random() < 0.8:
            self.lay(victim, answers[0])
            return True
        may_challenge = (self.owed or self.until) and not color_of(top) and "no-challenge" not in self.rules
        if may_challenge and self.rng.random() < 0.5:
            barred = (self.color_before, None) if "wild-counts" in self.rules else (self.color_before,)
            bluffed = any(color_of(card) in barred for card in self.shown)
            assert self.say("challenge", hand=self.shown)["challenge"] == ("guilty" if bluffed else "innocent")
            self.fours.popitem()
            loser, more = (self.last, 0) if bluffed else (victim, 2)
            if self.until:
                self.draw_until(loser)
                self.take(loser, more)
            else:
                self.pay(loser, self.owed + more)
            self.owed, self.until, self.skipped = 0, False, not bluffed
        return False

    def settle(self):
        if self.until:
            self.draw_until(self.next)
            self.until, self.skipped = False, True
        super().settle()
        assert self.talk.now["side"] == ("dark" if self.dark else "light")

    def wrong_cards(self, who):
        return super().wrong_cards(who) + [(card.back, "wrong-side") for card in self.hands[who]]

    def worth(self, card):
        points = {"draw1": 10, "skip-all": 30, "wild": 40, "wild-dark": 40, "wild-draw2": 50, "wild-draw-color": 60}
        return int(face(card)) if face(card).isdigit() else points.get(face(card), 20)


class NoMercyFamily(OtherFamily):
    """`alive` is who is still in the round, and `dealt` who began it."""

    editions, switches = ("no-mercy",), ()

    def deck(self):
        faces = [*"0123456789", "draw4", "skip-all"] * 2 + ["skip", "reverse", "draw2", "discard-all"] * 3
        wilds = ["wild-reverse-draw4", "wild-roulette"] * 8 + ["wild-draw6", "wild-draw10"] * 4
        return [f"{color}-{one}" for color in COLORS for one in faces] + wilds

    def deal(self):
        self.dealt, self.fours = list(self.alive), {}
        self.stock, self.pile, self.hands = self.deck(), [], {who: [] for who in self.alive}
        self.rng.shuffle(self.stock)
        for who in self.alive:
            self.take(who, 7)
        while not face(self.stock[-1]).isdigit():
            assert self.talk.say("start", card=self.stock[-1])["reason"] == "flip-again"
            self.rng.shuffle(self.stock)
        self.pile = [card := self.stock.pop()]
        self.color, self.way, self.owed, self.skipped, self.until = color_of(card), 1, 0, False, False
        self.next = self.beside(self.dealer, 1)
        self.say("start", card=card)

    def tell(self, who, card):
        hand, keys = self.hands[who], {}
        if card == "wild-reverse-draw4" and len(self.alive) == 2:
            self.next, self.owed, self.skipped = who, self.owed if hand else 0, True
        if face(card) == "discard-all":
            beneath = [one for one in hand if color_of(one) == self.color]
            self.hands[who], keys["count"] = [one for one in hand if one not in beneath], len(beneath)
            self.pile[-1:-1] = beneath
        elif hand and face(card) == "7":
            keys["swap"] = other = self.rng.choice([one for one in self.alive if one != who])
            self.hands[who], self.hands[other] = self.hands[other], hand
        elif hand and face(card) == "0":
            self.hands = {self.beside(one, self.way): held for one, held in self.hands.items()}
        self.say("play", card=card, player=who, color=self.color, **keys)

    def interrupted(self):
        answers = [card for card in self.hands[self.next] if self.owed and gives(card) >= gives(self.pile[-1])]
        if answers and self.rng.random() < 0.8:
            self.lay(self.next, answers[0])
            return True
        return False

    def put_out(self, who):
        if len(self.hands[who]) >= 25:
            self.stock[:0] = self.hands.pop(who)
            self.alive.remove(who)

    def settle(self):
        victim = self.next
        if self.until:
            self.draw_until(victim)
        self.pay(victim, self.owed)
        if self.owed or self.skipped or self.until:
            self.next = self.beside(victim, self.way)
        self.owed, self.skipped, self.until = 0, False, False
        self.put_out(victim)
        self.agrees()

    def turn(self):
        who = self.next
        if self.rng.random() < 0.15:
            self.misplay(who)
        while not (playable := [card for card in self.hands[who] if self.fits(card)]) or len(self.hands[who]) >= 25:
            if len(self.hands[who]) >= 25:
                self.next = self.beside(who, self.way)
                return self.put_out(who)
            self.take(who, 1)
            self.say("draw", player=who)
        return self.lay(who, self.rng.choice(playable))

    def worth(self, card):
        return int(face(card)) if face(card).isdigit() else 20 if color_of(card) else 50

    def leftovers(self, out):
        held, told = super().leftovers(out)
        gone, self.alive = [who for who in self.dealt if who not in self.alive], self.dealt
        followed = self.turns and self.talk.now["knocked_out"] == gone
        return held | dict.fromkeys(gone, 250) | {out: 0}, told | ({} if followed else {"knocked_out": gone})

    def play_a_round(self):
        self.deal()
        for _ in range(LONGEST_ROUND):
            if not self.interrupted():
                self.settle()
                if len(self.alive) > 1:
                    self.turn()
            if len(self.alive) == 1:
                return self.score(self.alive[0])
            if not all(self.hands.values()):
                self.settle()
                return self.score(self.last)
        return "bedtime"


class FilmedFlip(FilmedFamily, FlipFamily):
    pass


class FilmedNoMercy(FilmedFamily, NoMercyFamily):
    pass
