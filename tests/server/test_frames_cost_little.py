"""The short cuts by which live frames reach the pipeline give the same pictures as the long way."""

import io
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from PIL import Image as Pillow

from support.harness import jpeg
from vision import VisionError
from vision.frames import photos, sources
from vision.frames.sources import Camera, Playback, Signal
from vision.frames.webcams import unnamed

PICTURE = cv2.resize(np.random.default_rng(0).integers(0, 256, (9, 16, 3), np.uint8), (320, 180))


def saved(mode="RGB", size=(320, 180), orientation=1, kind="JPEG"):
    file, exif = io.BytesIO(), Pillow.Exif()
    exif[0x0112] = orientation
    Pillow.fromarray(PICTURE).resize(size).convert(mode).save(file, kind, exif=exif)
    return file.getvalue()


@pytest.mark.parametrize("how", [{}, {"mode": "L"}, {"orientation": 6}, {"size": (4000, 200)}, {"kind": "PNG"}])
def test_a_phones_frame_is_decoded_as_a_photo_is(how):
    frame, photo = photos.load_frame(saved(**how), 9), photos.load(io.BytesIO(saved(**how)))
    assert frame.shape == photo.shape
    assert cv2.absdiff(frame, photo).max() <= 2


@pytest.mark.parametrize(("data", "cause"), [
    (b"", "not a picture"), (jpeg(PICTURE)[:3000], "cut short"), (saved(size=(1500, 1500)), "more than 2 megapixels"),
], ids=["empty", "cut", "large"])  # fmt: skip
def test_a_bad_frame_is_refused_with_its_cause(data, cause):
    with pytest.raises(VisionError, match=cause):
        photos.load_frame(data, 2)


def test_a_recording_converts_only_the_frames_that_its_reader_wants(tmp_path):
    writer = cv2.VideoWriter(str(path := tmp_path / "clip.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 15, (320, 180))
    for _ in range(9):
        writer.write(PICTURE)
    writer.release()
    source, frames = Playback(path), [None]

    def wants(t):
        return frames[-1] is None or t - frames[-1].t > 0.1

    while len(frames) <= 4:
        frames.append(source.after(frames[-1], 30, wants))
    source.close()
    assert [round(frame.t * 15) for frame in frames[1:]] == [0, 2, 4, 6]


def test_a_camera_converts_only_the_frames_that_its_reader_wants(monkeypatch):
    clock, converted = SimpleNamespace(now=100.0), []
    monkeypatch.setattr(sources, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(Camera, "_run", lambda *_: None)
    camera = Camera(unnamed(0))
    camera._reader_wants = lambda t: not converted or t - converted[-1] > 0.085

    def grab():
        clock.now += 1 / 30
        return clock.now < 102

    camera._read(SimpleNamespace(grab=grab, retrieve=lambda: (not converted.append(clock.now), PICTURE)))
    assert set(np.round(np.diff(converted) * 30)) == {4}
    assert camera.signal is Signal.LIVE
