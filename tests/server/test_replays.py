import base64
import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.session import replays
from support.harness import HOST, PLAYERS
from support.in_process_server import InProcessServer, grey_frames
from vision.frames import photos


@pytest.fixture
def referee(tmp_path):
    return InProcessServer(tmp_path)


def test_a_replay_has_every_frame_with_its_time(referee):
    frames = referee.frames(referee.land_card("red-5", frames=grey_frames(7, 7.1, 7.35)))
    images = [photos.load(io.BytesIO(base64.b64decode(frame["image"].partition(",")[2]))) for frame in frames]
    assert [frame["seconds"] for frame in frames] == [0, 0.1, 0.35]
    assert [round(image.mean()) for image in images] == [0, 40, 80]


def test_screens_are_told_when_an_alarm_gets_its_replay(referee):
    referee.land_card("red-5")
    event = referee.submit_seen_card("blue-9")
    before = referee.session.state
    referee.keep_replay(event, others=["blue-6", "green-9"])
    after = referee.get(f"/api/news?run={before['run']}&version={before['version']}").json[-1]
    wrong = [state["alarm"]["cards"][0] for state in (before, after)]
    assert [(one["replay"], one["likeliest"]) for one in wrong] == [
        (False, []),
        (True, ["blue-9", "blue-6", "green-9"]),
    ]


def test_a_replay_needs_the_key_and_no_browser_may_store_it(referee):
    path, guest = f"/api/replays/{referee.land_card('red-5')}", {"Host": HOST}
    assert referee.get(path, headers=guest).status_code == 401
    answer = referee.get(f"{path}?key={referee.key}", headers=guest)
    assert (len(answer.json["frames"]), answer.headers["Cache-Control"]) == (3, "no-store")


def test_a_replay_writes_nothing_and_does_not_outlast_a_restart(referee, tmp_path):
    def files():
        return {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}

    event = referee.submit_seen_card("red-5")
    before = files()
    referee.keep_replay(event)
    assert referee.frames(event.evidence.picture) and files() == before
    again = InProcessServer(tmp_path)
    assert (again.frames(event.evidence.picture), again.plays()[0]["replay"]) == ([], False)


def test_the_oldest_replays_go_first_and_leave_their_likeliest_cards(referee):
    sixth = bytes(replays.MAX_BYTES // 6)
    for number in range(5):
        referee.session.keep_replay(
            referee.submit_seen_card(f"red-{number}"), grey_frames(0, 1), ["wild"], lambda *_: sixth
        )
    plays = referee.plays()
    assert [len(referee.session.replays.frames(play["picture"])) for play in plays] == [0, 0, 2, 2, 2]
    assert [play["replay"] for play in plays] == [False, False, True, True, True]
    assert plays[0]["likeliest"] == ["wild"]


def test_tiny_replays_are_bounded_too(referee, monkeypatch):
    monkeypatch.setattr(replays, "MAX_LANDINGS", 2)
    pictures = [referee.land_card(card) for card in ("red-1", "red-2", "red-3")]
    assert [len(referee.frames(picture)) for picture in pictures] == [0, 3, 3]
    assert [len(play["likeliest"]) for play in referee.plays()] == [0, 3, 3]


def test_a_replay_stays_with_its_card_whatever_is_amended(referee):
    for count, card in enumerate(("red-1", "red-2", "red-3"), 1):
        referee.land_card(card, frames=grey_frames(*range(count)))
    referee.send("correct", of=3, set={"card": "red-7"})
    referee.send("play", card="red-8", under=3)
    referee.send("undo", of=4)
    referee.send("play", card="red-3")
    shown = [(play["card"], play["replay"] and len(referee.frames(play["picture"]))) for play in referee.plays()]
    assert shown == [("red-1", 1), ("red-8", False), ("red-7", 2), ("red-3", 3), ("red-3", False)]


@pytest.mark.parametrize("leave", [
    lambda referee: referee.send("game", players=PLAYERS[:2]),
    lambda referee: referee.session.resume(1),
    lambda referee: referee.session.delete(2),
], ids=["begun", "continued", "deleted"])  # fmt: skip
def test_replays_go_with_their_game_even_one_that_was_being_encoded(referee, leave):
    referee.send("start", card="red-1")
    referee.send("game", players=PLAYERS[::-1])
    kept, late = referee.land_card("red-5"), referee.submit_seen_card("red-6")
    leave(referee)
    referee.keep_replay(late)
    assert (referee.frames(kept), referee.frames(late.evidence.picture)) == ([], [])


def test_deleting_another_game_leaves_the_replays(referee):
    referee.send("start", card="red-1")
    referee.send("game", players=PLAYERS[::-1])
    picture = referee.land_card("red-5")
    referee.session.delete(1)
    assert len(referee.frames(picture)) == 3


def test_a_tap_does_not_wait_for_the_encoding(referee):
    with ThreadPoolExecutor(1) as screen:

        def jpeg(*_):
            screen.submit(referee.send, "play", card="red-6").result(timeout=2)
            return b"frame"

        referee.session.keep_replay(referee.submit_seen_card("red-5"), grey_frames(0), ["red-5"], jpeg)
    assert [(play["card"], play["replay"]) for play in referee.plays()] == [("red-5", True), ("red-6", False)]
