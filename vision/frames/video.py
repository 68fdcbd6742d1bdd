"""Recordings, as frames with their times."""

import io
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2

from .. import VisionError
from ..geometry import Image

FRAME_GAP_S = 0.06  # fifteen frames a second are plenty
WORKING_PX = 1920
MAX_MEGAPIXELS = 36  # 8K
MATROSKA_SEGMENT = bytes.fromhex("18538067")
MISSING_S = 1.0  # a header's length is only an estimate


def fitted(image: Image) -> Image:
    shrink = WORKING_PX / max(image.shape[:2])
    return image if shrink >= 1 else cv2.resize(image, None, fx=shrink, fy=shrink)


def keep_jpegs_whole(capture: cv2.VideoCapture) -> None:
    """Have Motion JPEG handed over undecoded. OpenCV squashes every frame to the first one's size, and phones turn."""
    is_jpeg = int(capture.get(cv2.CAP_PROP_FOURCC)) == int.from_bytes(b"MJPG", "little")
    if is_jpeg and not capture.get(cv2.CAP_PROP_ORIENTATION_META):
        capture.set(cv2.CAP_PROP_FORMAT, -1)


def picture_from(capture: cv2.VideoCapture) -> Image | None:
    """Return the frame that was grabbed, unless it is damaged."""
    found, frame = capture.retrieve()
    if not found or frame.ndim == 3:
        return frame if found else None
    from . import photos  # only Motion JPEG needs Pillow, which is slow to load

    try:
        return photos.load(io.BytesIO(frame.tobytes()), MAX_MEGAPIXELS)
    except VisionError:
        return None


def _lacks_its_end(path: Path, frames: float) -> bool:
    """A film that seems short may be whole: a trim keeps frames that it hides, and sound can outlast the pictures."""
    with path.open("rb") as file:
        head, segment, rest = file.read(128).partition(MATROSKA_SEGMENT)
    if segment and rest:  # Matroska does not count its frames, but says how long it is, in one to eight bytes
        width = 9 - rest[0].bit_length()
        unknown = (1 << 7 * width) - 1
        length = int.from_bytes(rest[:width]) & unknown
        return length != unknown and path.stat().st_size < len(head) + len(segment) + width + length
    packets, count = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_FORMAT, -1]), 0
    while packets.grab():
        count += 1
    return count < frames


class Video:
    def __init__(self, path: Path) -> None:
        try:
            path.open("rb").close()
        except OSError as error:
            raise VisionError(str(error.strerror)) from None
        self._path = path
        # One decoding thread costs less CPU time and far less memory than one for each core.
        self._capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
        # FFmpeg will happily show a text file as a film of a terminal.
        text = int(self._capture.get(cv2.CAP_PROP_FOURCC)) == int.from_bytes(b"ansi", "little")
        if text or not self._capture.isOpened():
            raise VisionError("not a video, or one that was cut short")
        if (
            self._capture.get(cv2.CAP_PROP_FRAME_WIDTH) * self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
            > MAX_MEGAPIXELS * 1e6
        ):
            raise VisionError("its frames have more than {most} megapixels", most=MAX_MEGAPIXELS)
        self._fps = self._capture.get(cv2.CAP_PROP_FPS) or 30
        self._frames = max(0.0, self._capture.get(cv2.CAP_PROP_FRAME_COUNT))
        self.seconds = self._frames / self._fps
        keep_jpegs_whole(self._capture)

    def frames(self, wanted: Callable[[float], bool] = lambda t: True) -> Iterator[tuple[float, Image]]:
        """Yield up to fifteen frames a second. One that is not `wanted` is decoded, but not turned into a picture."""
        count, t, shown = 0, 0.0, -1.0
        try:
            while self._capture.grab():
                stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                t, count = stamp if stamp > t or not count else t + 1 / self._fps, count + 1
                if t - shown >= FRAME_GAP_S:
                    shown = t
                    if wanted(t) and (image := picture_from(self._capture)) is not None:
                        yield t, fitted(image)
        finally:
            self._capture.release()
        if count < 2:
            raise VisionError("not a video: it holds one picture at most")
        if count < self._frames and t < self.seconds - MISSING_S and _lacks_its_end(self._path, self._frames):
            raise VisionError(
                "the video is cut short: it stops at {t:.0f} s of {seconds:.0f} s", t=t, seconds=self.seconds
            )
