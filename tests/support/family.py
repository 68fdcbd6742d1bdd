"""Players who hold real cards from a shuffled deck, and share no code with the referee."""

from random import Random

from support.scripted_game import NAMES, ScriptedGame

COLORS = ["red", "yellow", "green", "blue"]
SWITCHES = ["stacking", "stack-any", "seven-o", "jump-in", "keep-drawing", "wild-counts", "no-challenge"]
EXTRAS = {
    "classic": [], "2018": ["wild-shuffle"] + ["wild-custom"] * 3, "2022": ["wild-swap"] + ["wild-custom"] * 3,
    "h2o": ["wild-downpour1", "wild-downpour2"] * 2,
}  # fmt: skip
LONGEST_ROUND = 400  # cards; with hands traded and endless drawing, a few rounds never end
POSITION = ("top", "color", "direction", "turn", "hands", "scores")


def color_of(card):
    return None if card.startswith("wild") else card.split("-")[0]


def face(card):
    return card if card.startswith("wild") else card.split("-", 1)[1]


class Family:
    editions, switches = tuple(EXTRAS), SWITCHES

    def __init__(self, seed):
        self.rng = rng = Random(seed)
        self.edition, self.turns = rng.choice(self.editions), rng.random() < 0.85
        self.rules = {rule for rule in self.switches if rng.random() < 0.4}
        self.scoring = rng.choice(["winner", "lowest", "elimination", "partners", "wins"])
        self.seats = NAMES[: rng.choice([4, 6, 10]) if self.scoring == "partners" else rng.randint(2, 10)]
        self.target = 2 if self.scoring == "wins" else 150
        self.totals, self.alive, self.dealer = dict.fromkeys(self.seats, 0), list(self.seats), self.seats[-1]
        setup = {"edition": self.edition, "rules": sorted(self.rules), "scoring": self.scoring, "target": self.target}
        self.talk = ScriptedGame(players=len(self.seats), turns=self.turns, **setup)

    def say(self, event, **keys):
        now = self.talk.say(event, **keys)
        assert now["verdict"] == "legal", now
        assert event == "out" or now["bluffs"] == []
        return now

    def beside(self, who, way):
        return self.alive[(self.alive.index(who) + way) % len(self.alive)]

    def take(self, who, count):
        for _ in range(count):
            if not self.stock:
                self.stock, self.pile = self.pile[:-1] or self.deck(), self.pile[-1:]
                self.rng.shuffle(self.stock)
            self.hands[who].append(self.stock.pop())

    def pay(self, who, count):
        """Take a penalty, of which any part may be recorded."""
        self.take(who, count)
        for _ in range(self.rng.randint(0, count) if self.turns else 0):
            self.say("draw", player=who)

    def deck(self):
        faces = ["0", *[*"123456789", "skip", "reverse", "draw2"] * 2]
        return (
            [f"{color}-{one}" for color in COLORS for one in faces] + ["wild", "wild-draw4"] * 4 + EXTRAS[self.edition]
        )

    def fits(self, card):
        return color_of(card) in (None, self.color) or face(card) == face(self.pile[-1])

    def deal(self):
        self.stock, self.pile, self.hands = self.deck(), [], {who: [] for who in self.alive}
        self.rng.shuffle(self.stock)
        for who in self.alive:
            self.take(who, 7)
        while (not face(self.stock[-1]).isdigit()) if self.edition == "2022" else self.stock[-1] == "wild-draw4":
            assert self.talk.say("start", card=self.stock[-1])["reason"] == "flip-again"
            self.rng.shuffle(self.stock)
        self.fours = {}  # who played each unchallenged Wild Draw Four, and whether it was a bluff, by event
        self.pile = [card := self.stock.pop()]
        self.color, self.way, self.owed = color_of(card) or self.rng.choice(COLORS), 1, 0
        self.say("start", card=card, color=self.color)
        self.next, self.last, self.bluffed = self.beside(self.dealer, 1), None, False
        self.skipped, self.owed = face(card) == "skip", 2 * (face(card) == "draw2")
        if face(card) == "reverse":
            self.way, self.next = -1, self.dealer

    def lay(self, who, card, jumping=False):
        hand, keys = self.hands[who], {}
        hand.remove(card)
        self.bluffed = any(
            color_of(one) == self.color or ("wild-counts" in self.rules and not color_of(one)) for one in hand
        )
        self.shown, held_the_color = list(hand), self.color in map(color_of, hand)
        self.pile.append(card)
        self.color, self.last = color_of(card) or self.rng.choice(COLORS), who
        if jumping and not self.rules & {"stacking", "stack-any"}:
            self.owed = 0
        self.owed += {"draw2": 2, "wild-draw4": 4}.get(face(card), 0)
        self.way *= -1 if face(card) == "reverse" and not jumping else 1
        self.skipped = face(card) == "skip" or (face(card) == "reverse" and len(self.alive) == 2)
        self.next = self.beside(who, self.way)
        if "downpour" in card:
            for other in [one for one in self.alive if one != who]:
                self.take(other, int(card[-1]))
        elif hand and (card == "wild-swap" or (face(card) == "7" and "seven-o" in self.rules)):
            keys["swap"] = other = self.rng.choice([one for one in self.alive if one != who])
            self.hands[who], self.hands[other] = self.hands[other], hand
        elif hand and face(card) == "0" and "seven-o" in self.rules:
            self.hands = {self.beside(one, self.way): held for one, held in self.hands.items()}
        elif hand and card == "wild-shuffle":
            pool, self.hands, to = (
                [one for held in self.hands.values() for one in held],
                {one: [] for one in self.alive},
                who,
            )
            for one in self.rng.sample(pool, len(pool)):
                self.hands[to := self.beside(to, 1)].append(one)
        calls = self.rng.choice(["before", "after", "never"]) if len(self.hands[who]) == 1 else None
        if calls == "before":
            self.say("uno", player=who)
        self.say("play", card=card, player=who, color=self.color, **keys)
        if card == "wild-draw4":
            self.fours[len(self.talk.history.entries)] = who, held_the_color
        if calls == "after":
            self.say("uno", player=who)
        if calls and self.turns and who not in self.talk.now["doubtful"]:
            assert self.talk.say("catch", player=who)["verdict"] == ("legal" if calls == "never" else "illegal")
            self.take(who, 2 * (calls == "never"))
            for _ in range(2 * (calls == "never" and who == self.talk.now["turn"])):
                self.say("draw", player=who)

    def interrupted(self):
        """A jump, a stack or a challenge, before the top card takes effect."""
        top, victim = self.pile[-1], self.next
        due = self.beside(victim, self.way) if self.skipped or self.owed else victim
        jumpers = [who for who in self.alive if top in self.hands[who] and color_of(top) and who != due]
        if "jump-in" in self.rules and jumpers and self.rng.random() < 0.6:
            self.lay(jumpers[0], top, jumping=True)
            return True
        answers = [
            card for card in self.hands[victim] if self.owed and face(card) in ("draw2", "wild-draw4")
            and (("stacking" in self.rules and face(card) == face(top))
                 or ("stack-any" in self.rules and self.fits(card)))
        ]  # fmt: skip
        if answers and self.rng.random() < 0.8:
            self.lay(victim, answers[0])
            return True
        if self.owed and top == "wild-draw4" and "no-challenge" not in self.rules and self.rng.random() < 0.5:
            ruled = self.say("challenge", **self.rng.choice([{"guilty": self.bluffed}, {"hand": self.shown}]))
            assert ruled["challenge"] == ("guilty" if self.bluffed else "innocent")
            self.fours.popitem()
            self.pay(self.last if self.bluffed else victim, self.owed + 2 * (not self.bluffed))
            self.owed, self.skipped = 0, not self.bluffed
        return False

    def settle(self):
        self.pay(self.next, self.owed)
        if self.owed or self.skipped:
            self.next = self.beside(self.next, self.way)
        self.owed, self.skipped = 0, False
        self.agrees()

    def agrees(self):
        now = self.talk.now
        assert (now["top"], now["color"]) == (self.pile[-1], self.color)
        if self.turns:
            assert (now["hands"], now["turn"]) == ({who: len(self.hands[who]) for who in self.alive}, self.next)
            assert (now["doubtful"], now["turn_in_doubt"]) == ([], False)

    def misplay(self, who):
        """Play a wrong card, or a right one out of turn, and take it back."""
        before, other = {key: self.talk.now[key] for key in POSITION}, self.beside(who, self.way)
        wrong = [(who, card) for card in self.hands[who] if not self.fits(card)]
        if self.turns and self.talk.history.entries[-1].written.kind == "play":
            wrong += [(other, card) for card in self.hands[other] if card != self.pile[-1] and "draw" not in card]
        if wrong:
            player, card = self.rng.choice(wrong)
            assert self.talk.play(card, player)["verdict"] == "illegal"
            after = self.say("take-back")
            assert {key: after[key] for key in POSITION} == before

    def turn(self):
        who = self.next
        if self.rng.random() < 0.15:
            self.misplay(who)
        playable = [card for card in self.hands[who] if self.fits(card)]
        if playable and self.rng.random() < 0.95:
            return self.lay(who, self.rng.choice(playable))
        while True:
            self.take(who, 1)
            self.say("draw", player=who)
            if self.fits(self.hands[who][-1]) and ("keep-drawing" in self.rules or self.rng.random() < 0.8):
                return self.lay(who, self.hands[who][-1])
            if "keep-drawing" not in self.rules:
                self.next = self.beside(who, self.way)
                self.agrees()
                return self.turn()

    def worth(self, card):
        if card in ("wild-shuffle", "wild-swap", "wild-custom"):
            return 50 if self.edition == "2022" else 40
        return int(face(card)) if face(card).isdigit() else 50 if card in ("wild", "wild-draw4") else 20

    def leftovers(self, out):
        """Return what each player's cards are worth, and what the referee is told of them."""
        held = {who: sum(map(self.worth, self.hands[who])) for who in self.alive}
        return held, {"left": {who: self.hands[who] for who in self.alive if who != out}}

    def score(self, out):
        held, told = self.leftovers(out)
        side = [out, self.beside(out, len(self.alive) // 2)] if self.scoring == "partners" else [out]
        pot = 1 if self.scoring == "wins" else sum(points for who, points in held.items() if who not in side)
        for who, points in (held if self.scoring in ("lowest", "elimination") else dict.fromkeys(side, pot)).items():
            self.totals[who] += points
        now = self.say("out", player=out, **told)
        reached = [who for who in self.alive if self.totals[who] >= self.target]
        if self.scoring == "elimination":
            self.alive = [who for who in self.alive if who not in reached]
            reached = self.alive if len(self.alive) == 1 else []
        elif self.scoring == "lowest" and reached:
            reached = [who for who in self.alive if self.totals[who] == min(self.totals.values())]
            reached = reached if len(reached) == 1 else []
        assert (now["scores"], now["winners"]) == (self.totals, reached)
        place = self.seats.index(self.dealer)
        self.dealer = next(who for who in self.seats[place + 1 :] + self.seats if who in self.alive)
        return reached

    def play_a_round(self):
        self.deal()
        for _ in range(LONGEST_ROUND):
            if not self.interrupted():
                self.settle()
                self.turn()
            if not all(self.hands.values()):
                self.settle()
                return self.score(self.last)
        return "bedtime"


class FilmedFamily(Family):
    """The camera sees this family's cards and draws. It goes to the draw pile once or more for a penalty."""

    def say(self, event, **keys):
        seen = {"camera": True, "guess": False, "doubts": []} if event in ("play", "draw") else {}
        now = self.talk.say(event, **keys, **seen)
        assert now["verdict"] != "illegal", now
        return now

    def misplay(self, who):
        if not self.talk.now["turn_in_doubt"]:
            super().misplay(who)

    def agrees(self):
        now = self.talk.now
        for who in set(now["hands"] or ()) - set(now["doubtful"]):
            assert now["hands"][who] == len(self.hands[who])
        assert now["turn_in_doubt"] or now["turn"] in (None, self.next)
