"""A recording is refereed alike by `uno watch` and by the server, whether or not turns are followed."""

import tempfile
import threading

import pytest

from scorekeeper.assembly import assemble
from scorekeeper.commands.serve import DEMO_CLIP
from scorekeeper.commands.watch import PRINTED
from scorekeeper.game.parsing import parse_event
from support.harness import PLAYERS, rows, uno, until
from uno_scenes.film import Style, filming
from uno_scenes.stage import Setting
from vision.frames import sources

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    """Thirty frames a second, of which both ways in must pick the same."""
    path = tmp_path_factory.mktemp("pipeline") / "round.mp4"
    with filming(path, Setting(seed=2, size=(640, 360), card_px=96, fps=30)) as film:
        film.seats = (270, 150, 30)
        film.start("red-3")
        film.wait(1)
        film.play("red-7", seat=0)
        film.draw(1)
        film.wait(0.8)
        film.play("blue-9", seat=2, style=Style.TOSS)
        film.wait(0.8)
        film.take_back()
        film.wait(0.8)
        film.play("red-7", seat=2)
        film.wait(1)
    return path


def run_watch(clip, *options):
    """The data folder is an empty one, so that no deck of whoever runs the tests is read."""
    with tempfile.TemporaryDirectory() as data:
        return rows(uno("watch", clip, "--json", "--data-dir", data, *options).stdout)


def refereed_live(folder, clip, **game):
    """Return the entries that the server adds, each as it stood when it was added."""
    services = assemble(folder, "127.0.0.1", camera=str(clip), names_known=True)
    session, added = services.session, []
    session.submit(parse_event({"event": "game", "players": PLAYERS} | game))
    follow_the_count = session.on_stored
    session.on_stored = lambda before: (added.append(session.history.entries[-1]), follow_the_count(before))
    services.camera_thread.start()
    services.cameras.open_first()
    until(lambda: session.state["camera"]["status"] == sources.Signal.ENDED, seconds=120)
    services.camera_thread.stop()
    until(lambda: not any(thread.name == "playback" for thread in threading.enumerate()))
    return [entry for entry in added if entry.written.kind in PRINTED]


@pytest.mark.parametrize("edition", ["classic", "flip"])
def test_uno_watch_and_the_live_table_give_the_same_events(tmp_path, clip, edition):
    said = run_watch(clip, "--edition", edition, "--players", ",".join(PLAYERS))
    live = refereed_live(tmp_path, clip, edition=edition, turns=True)
    assert [row["event"] for row in said if row["event"] != "draw"] == ["start", "play", "play", "take-back", "play"]
    assert len(live) == len(said)
    for entry, row in zip(live, said, strict=True):
        event, state = entry.written, entry.to_json()
        hands = {name: None if name in state["doubtful"] else held for name, held in state["hands"].items()}
        expected = {"event": event.kind, "player": None if event.is_a_guess else event.player, "hands": hands}
        assert row.items() >= (expected | entry.ruling.to_json()).items()
        assert event.card is None or event.card.name == row["card"]


def test_uno_watch_accuses_nobody_of_a_card_of_a_deck_that_was_never_taught():
    assert "illegal" in {row["verdict"] for row in run_watch(DEMO_CLIP)}
    assert {row["verdict"] for row in run_watch(DEMO_CLIP, "--edition", "flip") if row["event"] == "play"} == {
        "unchecked"
    }


def test_what_is_seen_at_the_pile_does_not_depend_on_whether_turns_are_followed(clip):
    def at_the_pile(*options):
        return [
            (row["t"], row["event"], row["card"], row["bearing"]) for row in run_watch(clip, *options) if row["card"]
        ]

    assert at_the_pile() == at_the_pile("--players", ",".join(PLAYERS)) != []
