"""The drawn clips of families: their truth is a real game, and their pictures show what the truth says."""

import json
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
import pytest

import uno_scenes
from scorekeeper.game.history import History
from scorekeeper.game.parsing import parse_event
from uno_scenes.canvas import Canvas, pose
from uno_scenes.family import spreads
from uno_scenes.family.clips import plan_evening, plan_home
from uno_scenes.family.game import PACK, play_round
from uno_scenes.family.kinds import ENDINGS, HOMES
from uno_scenes.family.timeline import CardPiece, Placement

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo"]
WHOLE_ROUNDS = [kind for kind in (*HOMES, *ENDINGS) if kind != "late"]
TINY = {"hand_size": 3, "rounds": 1, "size": (320, 180)}


@cache
def clip_of(kind):
    return plan_home(list(HOMES).index(kind)) if kind in HOMES else plan_evening(list(ENDINGS).index(kind))


def events(clip, kind):
    return [event for event in clip.truth["events"] if event["event"] == kind]


def as_recorded(event):
    """Return the event of the truth as a game record has it, or None if a record has no such event."""
    kind = event["event"]
    if kind == "swap":
        return {"event": "seats", "players": [NAMES[seat] for seat in event["order"]]}
    if kind not in ("start", "play", "draw", "take-back", "out"):
        return None
    player = NAMES[event["seat"]]
    keys = {
        "start": {"card": event.get("card"), "dealer": player},
        "play": {"card": event.get("card"), "player": player, "color": event.get("color")},
        "draw": {"player": player},
        "take-back": {},
        "out": {"player": player, "left": event.get("left", 0)},
    }
    return {"event": kind} | keys[kind]


def referee(clip, hand_size=7):
    """Replay the truth through the referee. Yield each event with the state before it and the state after it."""
    players = NAMES[: len(clip.truth["seats"])]
    game = {"event": "game", "players": players, "turns": True, "hand_size": hand_size, "target": 10_000}
    history, state = History.from_events([parse_event(game)]), None
    # The truth has an `out` when the last card lands, and a record has it after the last penalty is drawn.
    for event in sorted(clip.truth["events"], key=lambda e: e.get("shown", np.inf if e["event"] == "out" else e["t"])):
        if recorded := as_recorded(event):
            before, state = state, history.add(parse_event(recorded)).to_json()
            yield event, before, state


def assert_is_a_real_game(clip, hand_size=7):
    for event, before, after in referee(clip, hand_size):
        reason = "no-match" if event.get("legal") is False else "out-of-turn" if "in_turn" in event else None
        assert (after["verdict"], after["reason"]) == ("illegal" if reason else "legal", reason), event
        if event["event"] == "out":
            winner = NAMES[event["seat"]]
            assert before["hands"][winner] == 0
        if "left" in event:
            assert sum(before["hands"].values()) == len(event["left"])
            assert after["scores"][winner] - before["scores"][winner] == event["points"]


@pytest.mark.parametrize("kind", WHOLE_ROUNDS)
def test_the_referee_agrees_with_the_truth(kind):
    clip = clip_of(kind)
    assert_is_a_real_game(clip)
    mistakes = [play for play in events(clip, "play") if not play["legal"] or "in_turn" in play]
    assert mistakes
    assert [play["card"] for play in mistakes] == [lifted["card"] for lifted in events(clip, "take-back")]


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_evening_is_two_short_rounds_from_a_real_pack_and_the_deal_moves_left(ending):
    clip = clip_of(ending)
    starts, players = events(clip, "start"), len(clip.truth["seats"])
    assert [start["seat"] for start in starts] == [players - 1, 0, 1]
    assert len(events(clip, "deal")) == 1
    last_cards = []
    for (start, next_start), out in zip(pairwise(starts), events(clip, "out"), strict=True):
        plays = [play["card"] for play in events(clip, "play") if start["t"] < play["t"] < out["t"] and play["legal"]]
        assert 12 <= len(plays) <= 20
        assert Counter([start["card"], *plays, *out["left"]]) <= Counter(PACK)
        assert out["t"] < out["shown"] <= out["until"] - 6 < next_start["t"]
        last_cards.append(plays[-1])
    assert any("draw" in card for card in last_cards)


def cards_that_show_an_index(clip, t):
    """Paint the cards that lie on the table at time `t`, and name those that own all the pixels of an index."""
    table = clip.table
    canvas = Canvas(np.zeros((*clip.size[::-1], 3), np.uint8), table.view.matrix)
    for piece in table.timeline.showing(t):
        at = piece.at(t)
        if isinstance(piece, CardPiece) and piece.name and at.roll == 0:
            canvas.lay_card(table.deck.face(piece.name), pose(at.x, at.y, at.angle))
    readable = []
    for card in canvas.cards:
        is_in_picture = ((card.quad >= 0) & (card.quad < clip.size)).all()
        upright, opposite = table.deck.indices(card.sprite.card)
        if is_in_picture and max(canvas.cover(card, index).seen for index in (upright, opposite)) == 1:
            readable.append(card.sprite.card)
    return Counter(readable)


@pytest.mark.parametrize("ending", [ending for ending in ENDINGS if ending != "batches"])
def test_a_round_is_legible_if_every_leftover_shows_an_index_in_the_picture(ending):
    clip = clip_of(ending)
    for out in events(clip, "out"):
        all_show = Counter(out["left"]) <= cards_that_show_an_index(clip, out["shown"])
        assert out["legible"] == all_show == (ending != "heaped")


def test_batches_are_shown_one_after_another_and_share_a_face():
    clip = clip_of("batches")
    for out in events(clip, "out"):
        left = Counter(out["left"])
        seen = [cards_that_show_an_index(clip, t) for t in (out["shown"] - 7, out["shown"])]
        assert not any(left <= cards for cards in seen)
        assert left <= seen[0] + seen[1]
        assert max(left.values()) > 1


def test_an_index_that_is_partly_covered_does_not_show():
    deck, card = clip_of("singly").table.deck, Placement(0, 0)
    assert spreads.shows_an_index(deck, "red-8", card, [Placement(28, 0)])
    assert not spreads.shows_an_index(deck, "red-8", card, [Placement(9, 0)])
    assert not spreads.shows_an_index(deck, "red-8", card, [Placement(28, 0), Placement(-40, 0)])


def test_a_late_clip_begins_with_a_pile_whose_top_card_is_the_first_players():
    clip = clip_of("late")
    heap = clip.truth["events"][0]
    assert (heap["t"], heap["style"], heap["seat"]) == (0, "heap", 0)
    assert not events(clip, "start")
    assert heap["card"] in cards_that_show_an_index(clip, 0)


def test_a_neighbour_draws_for_a_toddler():
    draws = events(clip_of("toddler"), "draw")
    assert {(draw["style"], draw["by"]) for draw in draws if draw["seat"] == 1} == {("served", 0)}


@pytest.mark.parametrize(("players", "ending"), [(2, "batches"), (3, "singly"), (4, "child"), (6, "middle")])
def test_a_short_evening_can_have_any_players_and_small_hands(players, ending):
    clip = plan_evening(1, ending, players=players, hand_size=3, rounds=3)
    assert len(clip.truth["seats"]) == players
    assert len(events(clip, "out")) == 3
    assert_is_a_real_game(clip, hand_size=3)


def test_an_evening_can_follow_given_cards():
    hands = [["red-skip", "red-draw2"], ["blue-1", "green-9"]]
    script = play_round(hands, ["red-5", "wild", "yellow-3"], dealer=1)
    clip = plan_evening(0, "places", scripts=[script])
    assert [(play["seat"], play["card"]) for play in events(clip, "play")] == [(0, "red-skip"), (0, "red-draw2")]
    assert [(out["seat"], out["points"]) for out in events(clip, "out")] == [(0, 63)]


def test_a_frame_is_the_same_whatever_was_drawn_before_it():
    clip = plan_evening(0, "places", players=2, **TINY)
    in_order = list(clip.frames())
    again = plan_evening(0, "places", players=2, **TINY)
    assert again.truth == clip.truth
    for t, frame in in_order[::60]:
        assert np.array_equal(again.camera().frame(t), frame)


def test_a_still_table_is_not_drawn_again():
    clip = plan_evening(0, "middle", **TINY)
    (out,) = events(clip, "out")
    first, *others = (frame for _, frame in clip.frames(out["until"] - 1, out["until"]))
    assert others
    assert all(frame is first for frame in others)


@pytest.mark.slow
def test_the_command_writes_a_clip_as_long_as_its_truth(tmp_path):
    command = [sys.executable, "-m", "uno_scenes", "homes", str(tmp_path), "--seed", "6", "--count", "1"]
    subprocess.run(command, cwd=Path(uno_scenes.__file__).parent.parent, check=True)
    clip, video = clip_of("tray"), cv2.VideoCapture(str(tmp_path / "tray-6.mp4"))
    assert json.loads((tmp_path / "tray-6.json").read_text()) == clip.truth
    assert video.get(cv2.CAP_PROP_FPS) == clip.truth["fps"]
    assert video.get(cv2.CAP_PROP_FRAME_COUNT) / clip.fps == pytest.approx(clip.seconds, abs=0.2)
