"""A camera is scripted frame by frame, on a clock that the test turns."""

from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from vision.frames import sources
from vision.frames.sources import Camera, Signal
from vision.frames.webcams import unnamed

FPS = 30
TABLE = np.full((180, 320, 3), (60, 110, 40), np.uint8)
GRAIN = np.random.default_rng(1).normal(0, 3, (7, *TABLE.shape))


def still(seconds, image=TABLE):
    return [image] * round(seconds * FPS)


def noisy(seconds):
    return [(TABLE + GRAIN[number % len(GRAIN)]).astype(np.uint8) for number in range(round(seconds * FPS))]


def speckled(seconds):
    """What H.264 leaves of noise: a few faint spots."""
    return [TABLE + (image[::5, ::5] > TABLE[0, 0] + 6).repeat(5, 0).repeat(5, 1) for image in noisy(seconds)]


def arm(*reaches_px):
    """An arm from the left, two frames at each reach, since every second frame is passed on."""
    drawn = (cv2.rectangle(TABLE.copy(), (-1, 65), (reach, 115), (150, 180, 230), -1) for reach in reaches_px)
    return [image for image in drawn for _ in range(2)]


def stuck(frames, seconds=12):
    return frames + still(seconds, frames[-1])


@pytest.fixture
def filmed(monkeypatch):
    """Run a camera through frames. Return its signal at each, the times of those passed on, and whether it reopens."""
    clock = SimpleNamespace(now=100.0)
    monkeypatch.setattr(sources, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(Camera, "_run", lambda *_: None)

    def film(frames, fps=FPS):
        camera, ahead, began = Camera(unnamed(0)), list(frames), clock.now
        seen = SimpleNamespace(signals=[], passed=set(), image=None)

        def grab():
            if camera.newest:
                seen.signals.append(camera.signal)
                seen.passed.add(camera.newest.t)
            if not ahead:
                return False
            clock.now = began + (len(frames) - len(ahead)) / fps + 0.003 * (len(ahead) % 3)
            seen.image = ahead.pop(0)
            return True

        def retrieve():
            clock.now += 0.008  # decoding
            return seen.image is not None, seen.image

        camera._read(SimpleNamespace(grab=grab, retrieve=retrieve))
        seen.reopens = bool(ahead)
        return seen

    return film


STILL_TABLES = {
    "from the start": still(12),
    "after an arm left at speed": arm(200, 150, 100, 50) + still(12),
    "after an arm came to rest": stuck(arm(60, 110, 160, 180, 184)),
    "after a lamp was switched on": still(1) + still(12, TABLE + 60),
    "after the noise filter settled": stuck(noisy(1)),
    "after someone fidgeted": stuck(arm(*[20, 21] * 40)),
    "with a key frame each second": [image for one in noisy(0.5) for image in still(1, one)] + still(12),
    "after a sudden stop, once a pause has ended smoothly": stuck(still(1) + arm(15, 60, 110, 160)),
    "after some noise, once a pause has ended smoothly": stuck(still(1) + arm(15, 60, 15) + noisy(4)),
}
FREEZES = {
    "after noise": stuck(noisy(3)),
    "after thin noise": stuck(speckled(3)),
    "in the middle of a movement": stuck(arm(60, 110, 160)),
    "for the second time": stuck(stuck(noisy(3), 1) + noisy(1)),
    "after a jump out of an earlier freeze": stuck(still(1) + arm(110, 160, 210)),
    "after long noise, though a pause once ended smoothly": stuck(still(1) + arm(15) + noisy(22)),
}


@pytest.mark.parametrize("case", STILL_TABLES)
def test_a_still_table_from_a_camera_that_removes_noise_is_no_fault(filmed, case):
    seen = filmed(STILL_TABLES[case])
    assert (set(seen.signals), seen.reopens) == ({Signal.LIVE}, False)


@pytest.mark.parametrize("case", FREEZES)
def test_a_freeze_is_reported_and_the_camera_is_opened_again(filmed, case):
    seen = filmed(FREEZES[case])
    assert (seen.signals[-1], seen.reopens) == (Signal.FROZEN, True)


def test_a_freeze_that_mends_itself_is_live_again(filmed):
    seen = filmed(stuck(noisy(3), 4) + noisy(0.2))
    assert (Signal.FROZEN in seen.signals, seen.signals[-1], seen.reopens) == (True, Signal.LIVE, False)


@pytest.mark.parametrize("image", [TABLE * 0, None], ids=["black", "damaged"])
def test_a_camera_that_shows_nothing_is_opened_again(filmed, image):
    assert filmed(still(12, image)).reopens


@pytest.mark.parametrize(("fps", "least"), [(10, 10), (15, 15), (25, 12), (30, 15), (60, 14)])
def test_up_to_fifteen_frames_a_second_are_passed_on(filmed, fps, least):
    assert least * 4 <= len(filmed([TABLE] * 4 * fps, fps).passed) <= 15 * 4 + 1
