"""Families that own Flip and No Mercy. As in `family`, they know the rules from the box and not from the referee."""

import re

from support.family import COLORS, RESTORED_BY_TAKE_BACK, Family, FilmedFamily, color_of, face

DARK_COLORS = ["pink", "teal", "orange", "purple"]
HAND_LIMIT = 25  # in No Mercy, this many cards knock a player out
KNOCK_OUT_POINTS = 250


class TwoSidedCard(str):
    """The name of the side that shows, which also knows what is on its back."""

    def __new__(cls, front, back):
        card = super().__new__(cls, front)
        card.back = back
        return card

    def turned_over(self):
        return TwoSidedCard(self.back, str(self))


class OtherFamily(Family):
    """What Flip and No Mercy share: more draw cards, Skip Everyone, and drawing until a colour comes."""

    colors = COLORS
    owes_until_color = False  # the next player has to draw until the colour in force comes

    def penalty_of(self, card):
        match = re.search(r"draw(\d+)$", card)
        return int(match[1]) if match else 0

    def lay(self, who, card):
        hand = self.hands[who]
        hand.pop(next(place for place, held in enumerate(hand) if held is card))  # an equal card may have another back
        self.hand_to_show = list(hand)
        self.color_before = self.color
        self.pile.append(card)
        self.color = color_of(card) or self.rng.choice(self.colors)
        self.last_player = who
        self.owed += self.penalty_of(card)
        if "reverse" in card:
            self.direction *= -1
        self.next_is_skipped = face(card) == "skip" or (face(card) == "reverse" and len(self.playing) == 2)
        self.next = who if face(card) == "skip-all" else self.neighbour(who, self.direction)
        self.owes_until_color = card in ("wild-draw-color", "wild-roulette")
        self.finish_play(who, card)

    def draw_until_color(self, who):
        """Draw until the colour comes. The referee is told of each card as it is drawn, or of all of them at once."""
        count = 1
        self.take(who, 1)
        while color_of(self.hands[who][-1]) != self.color and len(self.hands[who]) < HAND_LIMIT:
            self.take(who, 1)
            count += 1
        if self.turns:
            for reported_count in self.rng.choice([[count], [None] * count]):
                self.say("draw", player=who, count=reported_count)

    def misplay(self, who):
        before = {key: self.game.now[key] for key in (*RESTORED_BY_TAKE_BACK, "side")}
        wrong = self.wrong_cards(who)
        if wrong:
            card, reason = self.rng.choice(wrong)
            assert self.game.play(card, who)["reason"] == reason
            after = self.say("take-back")
            assert {key: after[key] for key in before} == before

    def wrong_cards(self, who):
        """Return the cards that this player must not play, each with the reason that the referee should give."""
        return [(card, "no-match") for card in self.hands[who] if not self.fits(card) and not self.penalty_of(card)]


class FlipFamily(OtherFamily):
    editions = ("flip",)
    house_rules = ("stacking", "keep-drawing", "wild-counts", "no-challenge")
    dark = False

    def new_deck(self):
        def side(colors, actions, wilds):
            faces = [*"123456789", "reverse", "flip", *actions] * 2
            return [f"{color}-{symbol}" for color in colors for symbol in faces] + wilds * 4

        light = side(COLORS, ["draw1", "skip"], ["wild", "wild-draw2"])
        dark = side(DARK_COLORS, ["draw5", "skip-all"], ["wild-dark", "wild-draw-color"])
        self.rng.shuffle(dark)
        fronts, backs = (dark, light) if self.dark else (light, dark)
        return [TwoSidedCard(front, back) for front, back in zip(fronts, backs, strict=True)]

    @property
    def colors(self):
        return DARK_COLORS if self.dark else COLORS

    def may_start_on(self, card):
        return card != "wild-draw2"

    def deal(self):
        self.dark = False
        self.owes_until_color = False
        super().deal()
        if face(self.pile[-1]) == "flip":
            self.flip()

    def finish_play(self, who, card):
        self.say("play", card=card, player=who, color=self.color)
        if card in ("wild-draw2", "wild-draw-color"):
            self.remember_wild(who)
        if face(card) == "flip":
            self.flip()

    def flip(self):
        self.dark = not self.dark
        self.draw_pile = [card.turned_over() for card in reversed(self.draw_pile)]
        self.pile = [card.turned_over() for card in reversed(self.pile)]
        self.hands = {who: [card.turned_over() for card in hand] for who, hand in self.hands.items()}
        self.color = color_of(self.pile[-1]) or self.rng.choice(self.colors)
        assert self.game.now["top"] is None
        self.say("turn-up", card=self.pile[-1], color=self.color)

    def maybe_challenge(self):
        top_is_drawing_wild = (self.owed or self.owes_until_color) and not color_of(self.pile[-1])
        if not (top_is_drawing_wild and "no-challenge" not in self.rules and self.rng.random() < 0.5):
            return
        bluffed = self.top_card_was_a_bluff()
        assert self.say("challenge", hand=self.hand_to_show)["challenge"] == ("guilty" if bluffed else "innocent")
        self.unchallenged_wilds.popitem()
        loser = self.last_player if bluffed else self.next
        extra = 0 if bluffed else 2
        if self.owes_until_color:
            self.draw_until_color(loser)
            self.take(loser, extra)
        else:
            self.take_penalty(loser, self.owed + extra)
        self.owed = 0
        self.owes_until_color = False
        self.next_is_skipped = not bluffed

    def apply_top_card(self):
        if self.owes_until_color:
            self.draw_until_color(self.next)
            self.owes_until_color = False
            self.next_is_skipped = True
        super().apply_top_card()
        assert self.game.now["side"] == ("dark" if self.dark else "light")

    def wrong_cards(self, who):
        return super().wrong_cards(who) + [(card.back, "wrong-side") for card in self.hands[who]]

    def worth(self, card):
        points = {"draw1": 10, "skip-all": 30, "wild": 40, "wild-dark": 40, "wild-draw2": 50, "wild-draw-color": 60}
        return int(face(card)) if face(card).isdigit() else points.get(face(card), 20)


class NoMercyFamily(OtherFamily):
    """`playing` is who is still in the round, and `dealt_in` is who began it."""

    editions = ("no-mercy",)
    house_rules = ()

    def new_deck(self):
        faces = [*"0123456789", "draw4", "skip-all"] * 2 + ["skip", "reverse", "draw2", "discard-all"] * 3
        wilds = ["wild-reverse-draw4", "wild-roulette"] * 8 + ["wild-draw6", "wild-draw10"] * 4
        return [f"{color}-{symbol}" for color in COLORS for symbol in faces] + wilds

    def may_start_on(self, card):
        return face(card).isdigit()

    def deal(self):
        self.dealt_in = list(self.playing)
        self.owes_until_color = False
        super().deal()

    def turn_up_first_card(self, card):
        """The first card is a number, which does nothing and needs no colour named."""
        self.pile = [card]
        self.color = color_of(card)
        self.say("start", card=card)
        self.direction = 1
        self.next = self.neighbour(self.dealer, 1)
        self.next_is_skipped = False
        self.owed = 0

    def finish_play(self, who, card):
        hand = self.hands[who]
        keys = {}
        if card == "wild-reverse-draw4" and len(self.playing) == 2:  # it hits its own player, unless they have gone out
            self.next = who
            self.next_is_skipped = True
            if not hand:
                self.owed = 0
        if face(card) == "discard-all":
            beneath = [held for held in hand if color_of(held) == self.color]
            self.hands[who] = [held for held in hand if held not in beneath]
            self.pile[-1:-1] = beneath
            keys["count"] = len(beneath)
        elif hand and face(card) == "7":
            keys["swap"] = self.trade_hands(who)
        elif hand and face(card) == "0":
            self.pass_hands_on()
        self.say("play", card=card, player=who, color=self.color, **keys)

    def may_stack(self, card):
        return self.penalty_of(card) >= self.penalty_of(self.pile[-1])

    def answer_top_card(self):
        return self.maybe_stack()

    def knock_out_if_over_limit(self, who):
        if len(self.hands[who]) >= HAND_LIMIT:
            self.draw_pile[:0] = self.hands.pop(who)
            self.playing.remove(who)

    def apply_top_card(self):
        victim = self.next
        if self.owes_until_color:
            self.draw_until_color(victim)
        self.take_penalty(victim, self.owed)
        if self.owed or self.next_is_skipped or self.owes_until_color:
            self.next = self.neighbour(victim, self.direction)
        self.owed = 0
        self.next_is_skipped = False
        self.owes_until_color = False
        self.knock_out_if_over_limit(victim)
        self.check_referee_agrees()

    def take_turns(self):
        """Take one turn, drawing until a card fits or the player is knocked out."""
        who = self.next
        if self.rng.random() < 0.15:
            self.misplay(who)
        while len(self.hands[who]) < HAND_LIMIT:
            playable = [card for card in self.hands[who] if self.fits(card)]
            if playable:
                self.lay(who, self.rng.choice(playable))
                return
            self.take(who, 1)
            self.say("draw", player=who)
        self.next = self.neighbour(who, self.direction)
        self.knock_out_if_over_limit(who)

    def worth(self, card):
        if face(card).isdigit():
            return int(face(card))
        return 20 if color_of(card) else 50

    def count_leftovers(self, winner):
        held, keys = super().count_leftovers(winner)
        knocked_out = [who for who in self.dealt_in if who not in self.playing]
        self.playing = self.dealt_in
        referee_knows = self.turns and self.game.now["knocked_out"] == knocked_out
        if not referee_knows:
            keys["knocked_out"] = knocked_out
        return held | dict.fromkeys(knocked_out, KNOCK_OUT_POINTS) | {winner: 0}, keys


class FilmedFlip(FilmedFamily, FlipFamily):
    pass


class FilmedNoMercy(FilmedFamily, NoMercyFamily):
    pass
