"""Decodes photos as people have them, within a fixed amount of memory, and encodes JPEGs."""

import io
import warnings
from contextlib import suppress
from pathlib import Path
from typing import IO

import cv2
import numpy as np
import pillow_heif
from PIL import ExifTags, ImageOps, UnidentifiedImageError
from PIL import Image as Pillow

from .. import VisionError, fault
from ..geometry import Image

MAX_MEGAPIXELS = 52  # WebP needs 16 bytes a pixel to decode
MAX_JPEG_MEGAPIXELS = 70  # a JPEG is shrunk as it is decoded
WORKING_PX = 2000  # on the long side; more adds nothing to the reading
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "BMP", "GIF", "TIFF")
JPEG_QUALITY = 82

pillow_heif.register_heif_opener()
warnings.simplefilter("ignore", Pillow.DecompressionBombWarning)  # our own limit is lower


def load(file: Path | IO[bytes], max_megapixels: int = MAX_JPEG_MEGAPIXELS) -> Image:
    """Return the photo upright and in BGR. A large one is shrunk, to between one and two times `WORKING_PX`."""
    try:
        with Pillow.open(file, formats=FORMATS) as original:
            _refuse_if_too_large(original, max_megapixels)
            photo = _decode_at_working_size(original)
            _turn_upright(photo, original)
            if photo.mode == "RGBA":
                photo = Pillow.alpha_composite(Pillow.new("RGBA", photo.size, "gray"), photo).convert("RGB")
            return cv2.cvtColor(np.asarray(photo), cv2.COLOR_RGB2BGR)
    except UnidentifiedImageError:
        raise VisionError("not a picture (JPEG, PNG, WebP or HEIC)") from None
    except Pillow.DecompressionBombError:
        raise VisionError("the picture has more than {limit} megapixels", limit=max_megapixels) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise VisionError(getattr(error, "strerror", None) or fault("the picture is damaged or cut short")) from None


def load_frame(data: bytes, max_megapixels: int) -> Image:
    """Return what `load` would. A JPEG that needs no shrinking goes to OpenCV, which takes a third less time."""
    with suppress(OSError, ValueError, Pillow.DecompressionBombError):  # `load` says what is wrong
        with Pillow.open(io.BytesIO(data), formats=["JPEG"]) as header:
            is_small = max(header.size) <= WORKING_PX and header.width * header.height <= max_megapixels * 1e6
        image = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR) if is_small else None
        if image is not None:
            return image
    return load(io.BytesIO(data), max_megapixels)


def _refuse_if_too_large(original: Pillow.Image, max_megapixels: int) -> None:
    is_jpeg = original.format in ("JPEG", "MPO")
    limit = max_megapixels if is_jpeg else min(max_megapixels, MAX_MEGAPIXELS)
    if original.width * original.height > limit * 1e6:
        raise VisionError("the picture has more than {limit} megapixels", limit=limit)


def _decode_at_working_size(photo: Pillow.Image) -> Pillow.Image:
    """Return the photo in RGB or RGBA, with 8 bits a channel."""
    scale = WORKING_PX / max(photo.size)
    photo.draft("RGB", (round(photo.width * scale) or 1, round(photo.height * scale) or 1))  # only a JPEG obeys this
    if photo.mode.startswith("I;16"):
        photo = photo.point(lambda value: value / 256)
    if photo.mode not in ("RGB", "RGBA"):
        photo = photo.convert("RGBA" if photo.has_transparency_data else "RGB")
    times_too_large = max(photo.size) // WORKING_PX
    if times_too_large > 1:
        photo = photo.reduce(times_too_large)
    photo.load()
    return photo


def _turn_upright(photo: Pillow.Image, original: Pillow.Image) -> None:
    orientation = original.getexif().get(ExifTags.Base.Orientation, 1)
    photo.info.clear()  # or Pillow would pack all the EXIF again, which fails on some cameras' odd entries
    photo.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(photo, in_place=True)


def jpeg(image: Image, longest_px: int) -> bytes:
    """Encode the image, shrunk if need be so that no side is longer than that."""
    height, width = image.shape[:2]
    scale = min(1, longest_px / max(height, width))
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    small = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()
