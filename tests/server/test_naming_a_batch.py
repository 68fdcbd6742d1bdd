"""The names that are suggested for a row of cards."""

from scorekeeper.teaching.batch_names import LEFT_OUT, Clue, suggest_names

REDS = [f"red-{number}" for number in range(5)]
UNREAD = Clue()


def names(*clues, others=()):
    return [name.face if name.is_new else None for name in suggest_names(clues, REDS, others)]


def test_cards_that_nothing_reads_follow_the_order_and_go_on_into_the_next_colour():
    assert names(*[UNREAD] * 7, others=["blue-0"]) == [*REDS, "blue-0", None]


def test_one_name_puts_the_rest_of_the_row_right():
    assert names(UNREAD, Clue(given="red-2"), UNREAD, UNREAD) == ["red-0", "red-2", "red-3", "red-4"]
    assert names(Clue(given=LEFT_OUT), *[UNREAD] * 5) == [None, *REDS]


def test_a_twin_or_a_known_card_takes_no_place_in_the_order():
    assert names(UNREAD, Clue(twin=0), Clue(known="blue-3"), UNREAD) == ["red-0", None, None, "red-1"]


def test_cards_that_the_standard_reader_knows_may_lie_in_any_order():
    shuffled = ["red-3", "red-0", "red-4", "red-2"]
    assert names(*(Clue(guess=face) for face in shuffled), UNREAD) == [*shuffled, "red-1"]


def test_a_name_that_is_guessed_twice_or_seldom_gives_way_to_the_order():
    assert names(Clue(guess="red-0"), Clue(guess="red-4"), Clue(guess="red-4")) == REDS[:3]
    assert names(UNREAD, Clue(guess="blue-1"), UNREAD, others=["blue-1"]) == REDS[:3]


def test_just_as_many_cards_as_were_asked_for_hold_no_twins():
    assert names(UNREAD, Clue(known="blue-1"), Clue(twin=0), UNREAD, UNREAD) == REDS
    assert names(*(Clue(guess=face) for face in (*REDS[:3], "red-4")), Clue(guess="red-4", twin=3)) == REDS
