"""What is particular to Flip, No Mercy, two packs, DOS and a themed deck's wild."""

import pytest

from scorekeeper.game.cards import RecordError
from scorekeeper.game.rulebook import search
from scorekeeper.views.choices import card_designs
from support.scripted_count import ScriptedCount
from support.scripted_game import ScriptedGame


def flip_game(*cards, **rules):
    return ScriptedGame(*cards, edition="flip", turns=True, **rules)


def on_the_dark_side(*cards, **rules):
    """Ann has flipped, the first card has come up, and it is Ben's turn."""
    game = flip_game("red-5", "red-flip", **rules)
    game.say("turn-up", card=cards[0])
    for card in cards[1:]:
        game.play(card)
    return game


def no_mercy_game(*cards, **rules):
    return ScriptedGame(*cards, edition="no-mercy", **{"turns": True} | rules)


def test_a_card_before_the_turn_up_is_not_checked():
    game = flip_game("red-5", "red-flip", "pink-4")
    assert (game.ruling, game.now["side"]) == (("unchecked", "no-turn-up"), "dark")
    assert game.play("teal-5")["reason"] == "no-match"


def test_what_comes_up_has_no_effect_and_can_be_corrected():
    game = on_the_dark_side("teal-draw5")
    assert (game.hands, game.now["turn"]) == ([6, 7, 7], "Ben")
    game.play("pink-1")
    assert game.say("correct", of=4, set={"card": "pink-flip"})["side"] == "dark"
    assert game.history.game.alarm is None


def test_taking_a_flip_back_turns_everything_back():
    now = on_the_dark_side("teal-3").say("take-back")
    assert (now["top"], now["side"], now["turn"], now["sentence"]) == (
        "red-5",
        "light",
        "Ann",
        "The red Flip is taken back.",
    )


def test_a_turn_up_needs_a_flip_and_the_new_side():
    assert flip_game("red-5").say("turn-up", card="teal-3")["reason"] == "no-flip"
    now = flip_game("red-5", "red-flip").say("turn-up", card="blue-3")
    assert (now["reason"], now["top"]) == ("wrong-side", None)


def test_a_round_begins_light_unless_its_first_card_is_a_flip():
    assert flip_game("pink-5").ruling == ("illegal", "wrong-side")
    assert flip_game("wild-draw2").ruling == ("illegal", "flip-again")
    assert (flip_game("red-flip").now["side"], flip_game("red-draw1").hands) == ("dark", [8, 7, 7])
    assert on_the_dark_side("teal-3").out("Ann", 5)["side"] == "light"


def test_a_missed_flip_costs_one_alarm_at_most():
    game = flip_game("red-5", "pink-5")
    assert (game.ruling, game.now["side"]) == (("illegal", "wrong-side"), "light")
    assert (game.play("pink-2")["verdict"], game.now["side"]) == ("legal", "dark")


def test_nobody_is_accused_while_it_is_unclear_which_side_is_up():
    game = flip_game("red-5", "red-flip", "red-3", "pink-9")
    assert (game.ruling, game.now["side"]) == (("unchecked", "gap"), "dark")


def test_only_a_colour_of_the_side_in_play_can_be_named():
    assert on_the_dark_side("teal-3", "wild-dark").say("color", color="red")["reason"] == "wrong-side"
    with pytest.raises(RecordError, match="red is not a colour of the side"):
        on_the_dark_side("teal-3").play("wild-dark", color="red")


def test_a_hand_is_in_doubt_if_nobody_says_how_many_were_drawn_for_a_colour():
    game = on_the_dark_side("teal-3", "wild-draw-color")
    assert game.now["doubtful"] == ["Cy"]
    assert game.play("wild-dark")["doubtful"] == ["Cy"]


@pytest.mark.parametrize(("guilty", "loser", "hands", "todo"), [
    (True, "Ben", [6, 9, 7], "Ben draws until the named colour comes, and Cy plays."),
    (False, "Cy", [6, 6, 12], "Cy draws until the named colour comes, takes 2 more and misses a turn."),
])  # fmt: skip
def test_challenging_a_wild_draw_colour(guilty, loser, hands, todo):
    game = on_the_dark_side("teal-3", "wild-draw-color")
    assert game.say("challenge", guilty=guilty)["todo"] == todo
    game.say("draw", player=loser, count=3)
    assert (game.hands, game.now["doubtful"]) == (hands, [])


def test_leftovers_of_the_other_side_are_queried():
    assert on_the_dark_side("teal-3").out("Ann", ["teal-skip-all", "wild-draw-color"])["queries"] == []
    assert "red 5 is not on the dark side" in on_the_dark_side("teal-3").out("Ann", ["teal-1", "red-5"])["queries"][0]


def test_an_orange_card_takes_an():
    assert on_the_dark_side("teal-3", "orange-8").now["sentence"] == "An orange 8 can't go on a teal 3."


def test_a_stack_needs_no_match_but_only_from_its_victim():
    game = no_mercy_game("red-5", "red-draw2")
    assert (game.play("blue-draw4", "Ben")["verdict"], game.now["rule"]) == ("legal", "official")
    assert no_mercy_game("red-5", "red-draw2").play("blue-draw4", "Cy")["reason"] == "no-match"
    assert no_mercy_game("red-5", "red-draw2").play("blue-draw4", "Cy", camera=True)["verdict"] == "unchecked"
    assert "too small" in no_mercy_game("red-5", "red-draw4").play("red-draw2", "Ben")["sentence"]


def test_between_two_a_reverse_draw_four_hits_its_own_player_unless_it_was_their_last():
    game = no_mercy_game("red-5", "wild-reverse-draw4", players=2)
    assert (game.hands, game.now["turn"]) == ([10, 7], "Ben")
    assert no_mercy_game("red-5", "wild-reverse-draw4", players=2, hand_size=1).hands == [0, 1]


def test_a_discard_all_with_no_count_leaves_the_hand_in_doubt_until_one_is_given():
    game = no_mercy_game("red-5", "red-discard-all")
    assert game.now["doubtful"] == ["Ann"]
    game.say("correct", of=3, set={"count": 2})
    assert (game.hands, game.now["doubtful"]) == ([4, 7, 7], [])


def test_whoever_stacks_stays_in_and_a_recount_brings_a_player_back():
    game = no_mercy_game("red-5", "wild-draw10", "wild-draw10")
    assert game.now["knocked_out"] == ["Cy"]
    assert game.play("wild-draw10", "Cy")["knocked_out"] == ["Ann"]
    assert game.say("holds", player="Ann", count=20)["knocked_out"] == []


def test_nobody_is_put_out_or_accused_on_a_doubtful_count():
    game = no_mercy_game("red-5", hand_size=20)
    game.say("holds", player="Ben")
    game.play("wild-draw6", color="red")
    assert game.now["knocked_out"] == []
    game.play("red-1", "Cy")
    game.play("red-2", "Ann")
    assert game.play("red-3", "Cy")["reason"] == "turn-unknown"


def test_the_last_one_left_wins_once_the_victim_has_not_stacked():
    game = no_mercy_game("red-5", "wild-draw10", players=2, hand_size=20)
    assert game.history.game.round.player_gone_out is None
    game.say("draw", player="Ben")
    assert game.history.game.round.player_gone_out == 0
    assert game.say("out", player="Ann")["scores"] == {"Ann": 250, "Ben": 0}


def test_a_knock_out_can_be_told_and_its_cards_count_nothing():
    game = no_mercy_game(turns=False, scoring="lowest")
    now = game.out("Ann", {"Ben": 12, "Cy": ["red-9"]}, knocked_out=["Cy"])
    assert (game.scores, len(now["queries"])) == ([0, 12, 250], 1)
    game.say("correct", round=1, set={"knocked_out": []})
    assert game.scores == [0, 12, 9]
    with pytest.raises(RecordError, match="nobody is knocked out with the Classic deck"):
        ScriptedGame().out("Ann", 5, knocked_out=["Cy"])


def test_a_count_takes_the_knock_outs_from_the_round_and_from_taps():
    counting = ScriptedCount(no_mercy_game("red-5", "wild-draw10", "wild-draw10"))
    counting.type("30")
    assert counting.shown["outcome"] == "Ann +280"
    counting.tap("knocked-out", player=1, out=True)
    assert (counting.shown["heaps"], counting.confirm()) == ([], [500, 0, 0])
    again = ScriptedCount(counting.game, 1)
    again.tap("knocked-out", player=2, out=False)
    again.tap("cards", cards=["red-draw4"])
    assert again.confirm() == [270, 0, 0]


def test_a_corrected_score_and_an_open_count_take_only_the_decks_cards():
    game = flip_game()
    game.out("Ann", ["red-5"])
    with pytest.raises(RecordError, match="not a card of the Flip deck"):
        game.say("correct", round=1, set={"left": ["red-0"]})
    counting = ScriptedCount(flip_game())
    counting.tap("cards", cards=["red-draw1", "red-3"])
    counting.game.say("correct", of=1, set={"edition": "classic"})
    assert (counting.points, counting.heap["parts"][0]["cards"][0]["doubt"]) == (3, "Which?")


def test_an_ace_is_wild_and_counts_as_no_suit_in_a_challenge():
    game = ScriptedGame("hearts-5", "joker", edition="packs")
    assert game.say("challenge", hand=["hearts-ace"])["sentence"] == "The Joker was fair."
    assert ScriptedGame("hearts-5", "clubs-ace", edition="packs").now["todo"] == "Pick a suit."
    assert game.out("Ann", ["clubs-10", "clubs-king", "clubs-ace", "joker"])["scores"]["Ann"] == 130


def test_dos_is_not_refereed():
    game = ScriptedGame("red-5", "blue-10", edition="dos", turns=True)
    assert (game.ruling, game.now["top"], game.now["turn"]) == (("unchecked", "not-refereed"), None, None)
    assert game.out("Ann", ["wild-dos", "wild-number"])["scores"]["Ann"] == 60


def test_dos_has_a_wild_number_in_each_colour_and_offers_no_2():
    (side,) = card_designs()["decks"]["dos"]["sides"]
    reds = [card.removeprefix("red-") for card in side["cards"] if card.startswith("red-")]
    assert reds == ["1", "3", "4", "5", "6", "7", "8", "9", "10", "wild-number"]
    assert "wild-number" not in side["cards"]
    assert ScriptedGame(edition="dos").out("Ann", ["red #", "green #", "dos"])["scores"]["Ann"] == 100


def test_a_dos_record_with_cards_that_no_box_has_keeps_its_total():
    now = ScriptedGame(edition="dos", points={"wild-number": 30}).out("Ann", ["red-2", "wild-number", "red #"])
    assert (now["scores"]["Ann"], now["queries"]) == (62, [])


def test_a_special_wild_goes_by_the_familys_words_and_nobody_is_accused_after_it():
    game = ScriptedGame("red-5", turns=True, special={"name": "Dragon {x}", "text": "Skip two players."})
    assert game.play("wild-special", color="blue")["todo"] == "Your Dragon {x} says: Skip two players."
    assert game.play("blue-1", "Ann")["reason"] == "turn-unknown"


def test_a_card_that_the_camera_cannot_have_seen_is_only_unsure():
    now = no_mercy_game("red-5").play("wild-draw4", camera=True)
    assert (now["reason"], now["hands"]) == ("unsure", {"Ann": 6, "Ben": 7, "Cy": 7})


@pytest.mark.parametrize(("edition", "question", "words"), [
    ("flip", "+5", "On the dark side. The next player takes 5 cards"), ("flip", "first card", "Wild Draw Two goes"),
    ("no-mercy", "+2 on +4", "as many or more"), ("no-mercy", "25 cards", "worth 250"),
    ("no-mercy", "challenge", "no card can be challenged"), ("packs", "king", "takes 2 cards"),
    ("dos", "points", "Wild Number: 40, Wild DOS: 20"),
])  # fmt: skip
def test_the_rules_page_reads_the_deck(edition, question, words):
    rules = ScriptedGame(edition=edition).history.game.rules
    assert words in " ".join(page["text"] for page in search(rules, question)[:3])
    assert "Wild Draw Four" not in " ".join(page["text"] for page in search(rules))
