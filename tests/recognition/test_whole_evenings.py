"""Drawn rounds through `uno watch --players`, with the real networks: each way of showing leftovers gives its total."""

import pytest

from support.harness import PLAYERS, rows, uno
from uno_scenes.family.clips import plan_evening

pytestmark = pytest.mark.slow


def watched(folder, ending, seed, rounds, *options):
    """Return the truth's `out` events, and the output."""
    clip = plan_evening(seed, ending, players=3, hand_size=7, rounds=rounds, frame_rates=(10,), wrong_cards=0)
    clip.write(folder / "evening.mp4")
    output = uno("watch", folder / "evening.mp4", "--players", ",".join(PLAYERS), *options).stdout
    return [event for event in clip.truth["events"] if event["event"] == "out"], output


@pytest.mark.parametrize(
    ("ending", "seed", "rounds"), [("places", 1, 1), ("middle", 2, 1), ("batches", 1, 1), ("child", 1, 2)]
)
def test_each_round_is_scored_and_nothing_between_rounds_is_play(tmp_path, ending, seed, rounds):
    truth, output = watched(tmp_path, ending, seed, rounds, "--json")
    said = rows(output)
    outs = [row for row in said if row["event"] == "out"]
    assert [(out["player"], sorted(out["cards"]), out["points"], out["sure"]) for out in outs] == [
        (PLAYERS[out["seat"]], sorted(out["left"]), out["points"], True) for out in truth
    ]
    assert sum(said[-1]["scores"].values()) == sum(out["points"] for out in truth)
    for out in truth:
        assert [row["event"] for row in said if row["t"] > out["t"] + 1][:2] == ["out", "start"]


def test_a_heap_is_not_scored_and_the_question_is_printed(tmp_path):
    (out,), output = watched(tmp_path, "heaped", 1, 1)
    (line,) = [line for line in output.splitlines() if "go out?" in line]
    assert f"Did {PLAYERS[out['seat']]} go out?" in line and line.endswith("Spread them out.")
