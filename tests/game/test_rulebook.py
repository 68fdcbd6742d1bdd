import pytest

from scorekeeper.game.options import HouseRule
from scorekeeper.game.rulebook import search
from scorekeeper.game.rules import Rules


@pytest.mark.parametrize(("question", "title"), [
    ("stack", "Stacking"), ("+2 on +2", "Stacking"), ("Can you put a +4 on a +2?", "Stack anything"),
    ("7-0", "Seven-0"), ("seven o", "Seven-0"), ("jump-in", "Jump in"), ("plus four", "Wild Draw Four"),
    ("reshuffle", "An empty draw pile"), ("the deck ran out", "An empty draw pile"), ("forgot", "Calling UNO"),
    ("I didn't say uno", "Calling UNO"), ("finish on a wild", "Going out"), ("doubles", "Same number"),
    ("draw until you can play", "Keep drawing"), ("chall", "Challenging a Wild Draw Four"), ("color", "Matching"),
])  # fmt: skip
def test_the_words_that_people_use_find_their_rule(question, title):
    assert title in [page["title"] for page in search(Rules(), question)[:3]]


def test_a_rule_says_whether_it_is_on():
    assert search(Rules(), "jump in")[0]["tag"] == "off in this game"
    assert search(Rules(house_rules=frozenset({HouseRule.JUMP_IN})), "jump in")[0]["tag"] == "house rule"


def test_the_pages_have_this_games_figures():
    rules = Rules(house_rules=frozenset({HouseRule.STACKING}), hand_size=5, uno_penalty=4, own_rules=("No phones",))
    text = " ".join(page["text"] for page in search(rules))
    assert all(words in text for words in ("the whole stack and 2 more", "gets 5 cards", "take 4.", "No phones"))
    assert "takes 6" not in text


def test_nonsense_finds_nothing():
    assert search(Rules(), "xylophone") == []
