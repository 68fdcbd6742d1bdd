from support.harness import PLAYERS
from uno_scenes.film import filming
from uno_scenes.stage import Setting


def test_from_the_camera_to_500(serve, screen, tmp_path):
    clip = tmp_path / "round.mp4"
    with filming(clip, Setting(seed=3, size=(800, 450), card_px=125)) as film:
        film.wait(3)
        film.start("green-6")
        film.wait(1)
        film.play("red-9", legal=False)
        film.wait(4)
        film.take_back()
        film.wait(1.5)
        film.play("wild-draw4")
        film.wait(1)
        film.lay_leftovers(["blue-7", "yellow-skip"], 135, 0, step_mm=65)
        film.wait(1)

    first = serve()
    tablet = screen(first)
    tablet.may_lose_connection = True
    for name in PLAYERS:
        tablet.page.get_by_label("Who is playing?").fill(name)
        tablet.tap("Add")
    tablet.tap("Start")
    tablet.sees("Cy deals")
    first.stop()
    server = serve(camera=clip, port=first.port)  # a restart resumes the game, and the tablet finds it again

    tablet.sees("A red 9 can't go on a green 6.")
    tablet.sees_no("can't go on")
    tablet.tap("Challenge")
    tablet.sees("Does its player hold a green card?")
    tablet.tap("Yes: a bluff")
    tablet.sees("The Wild Draw Four was a bluff.")

    tablet.sees("Ended")
    tablet.tap("Ben went out…")
    tablet.sees("27 points")
    tablet.tap("Confirm")
    for points in ("240", "233"):
        assert server.state["winners"] == []
        tablet.tap("Ben went out…", "Type points", *points, "Confirm")
    tablet.sees("Ben wins!")
    assert server.state["scores"] == {"Ann": 0, "Ben": 500, "Cy": 0}
