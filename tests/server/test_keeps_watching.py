import pytest

from scorekeeper.assembly import assemble
from support.harness import PLAYERS, jpeg, photo_of, until
from vision.frames.sources import Source
from vision.tracking.tracker import Tracker

pytestmark = pytest.mark.slow


@pytest.fixture
def camera_server(serve, stage):
    server = serve(camera=stage.url)
    server.send("game", players=PLAYERS)
    until(lambda: server.state["camera"]["status"] == "no-pile")
    stage.film.start("red-5")
    until(lambda: server.state["top"] == "red-5")
    return server


@pytest.mark.parametrize(("fault", "status"), [("dropped", "lost"), ("frozen", "frozen"), ("black", "black")])
def test_a_fault_shows_and_mends_itself_and_accuses_nobody(camera_server, stage, fault, status):
    film = stage.film
    film.wait(3)  # a freeze is known by the noise before it
    stage.fault = fault
    until(lambda: camera_server.state["camera"]["status"] == status)
    film.pile.append(film.card("blue-9", *film.pile[-1].spot))  # it hides a blue 5 that nobody saw
    film.changed()
    film.wait(0.3)
    stage.fault = None
    until(lambda: camera_server.state["top"] == "blue-9")
    assert (camera_server.state["verdict"], camera_server.state["reason"]) == ("unchecked", "gap")
    film.play("green-1")
    until(lambda: camera_server.state["verdict"] == "illegal")


def test_a_camera_that_turns_to_portrait_carries_on(camera_server, stage):
    stage.upright = True
    stage.film.wait(1.5)
    for card in ("red-6", "blue-6", "green-1"):
        stage.film.play(card)
        until(lambda card=card: camera_server.state["top"] == card)
    assert [event["card"] for event in camera_server.record[1:]] == ["red-5", "red-6", "blue-6", "green-1"]
    assert camera_server.state["verdict"] == "illegal"


def test_of_two_phones_one_films_until_it_stops(server):
    server.post("/api/camera?choice=phone")
    frame = jpeg(photo_of([]))

    def sent(phone):
        return server.post(f"/api/camera/frame?phone={phone}", data=frame).json()

    assert [sent(phone)["wanted"] for phone in "aba"] == [True, False, True]
    assert "Another phone is filming" in sent("b")["advice"]
    until(lambda: "phone's page" in server.state["camera"]["advice"])
    assert [sent(phone)["wanted"] for phone in "ba"] == [True, False]


@pytest.mark.filterwarnings("ignore:Unverified HTTPS")
def test_a_phone_that_rejoins_by_code_films_again(server):
    address = server.post("/api/camera/phone").json()["link"].partition("/camera")[0]
    code = server.get("/api/invitation").json()["code"]
    paired = server.http.post(f"{address}/pair", {"code": code}, verify=False, allow_redirects=False, timeout=10)
    assert paired.headers["Location"] == "/camera"


def test_a_restart_does_not_play_the_top_card_again(camera_server, serve, stage):
    stage.film.play("red-6")
    until(lambda: camera_server.state["top"] == "red-6")
    camera_server.stop(kill=True)
    again = serve(camera=stage.url)
    until(lambda: again.state["camera"]["status"] == "watching")
    stage.film.play("blue-6")
    until(lambda: again.state["top"] == "blue-6")
    assert [(event.get("card"), event.get("gap")) for event in again.record[1:]] == [
        ("red-5", None),
        ("red-6", None),
        ("blue-6", None),
    ]


def test_a_first_card_turned_over_before_start_was_tapped_counts(camera_server):
    camera_server.send("game", players=PLAYERS)
    until(lambda: camera_server.state["top"] == "red-5")
    assert camera_server.record[-1]["event"] == "start"


def test_a_failure_in_the_vision_thread_is_survived(tmp_path, monkeypatch, caplog):
    services, source, process = assemble(tmp_path, "127.0.0.1"), Source("test"), Tracker.process
    session, running = services.session, services.camera_thread
    running.watch(source)
    running.start()

    def status_is(status):
        source.push(photo_of(["red-5"], seed=session.state["version"] + len(caplog.records)))
        return session.state["camera"]["status"] == status

    monkeypatch.setattr(Tracker, "process", lambda *_: 1 / 0)
    until(lambda: status_is("failed"))
    monkeypatch.setattr(Tracker, "process", process)
    until(lambda: status_is("watching"))
    running.stop()
    assert "ZeroDivisionError" in caplog.text
