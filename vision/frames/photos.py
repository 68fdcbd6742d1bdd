"""Photos as people have them, decoded within a fixed amount of memory."""

import warnings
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

pillow_heif.register_heif_opener()
warnings.simplefilter("ignore", Pillow.DecompressionBombWarning)  # our own limit is lower


def load(file: Path | IO[bytes], max_megapixels: int = MAX_JPEG_MEGAPIXELS) -> Image:
    try:
        with Pillow.open(file, formats=FORMATS) as opened:
            limit = max_megapixels if opened.format in ("JPEG", "MPO") else min(max_megapixels, MAX_MEGAPIXELS)
            if opened.width * opened.height > limit * 1e6:
                raise VisionError("the picture has more than {limit} megapixels", limit=limit)
            shrink = WORKING_PX / max(opened.size)
            opened.draft("RGB", (round(opened.width * shrink) or 1, round(opened.height * shrink) or 1))
            photo: Pillow.Image = opened
            if photo.mode.startswith("I;16"):
                photo = photo.point(lambda value: value / 256)
            if photo.mode not in ("RGB", "RGBA"):
                photo = photo.convert("RGBA" if photo.has_transparency_data else "RGB")
            if (times := max(photo.size) // WORKING_PX) > 1:
                photo = photo.reduce(times)
            photo.load()
            orientation = opened.getexif().get(ExifTags.Base.Orientation, 1)
            photo.info.clear()  # or all the EXIF would be packed again, which fails on odd cameras' entries
            photo.getexif()[ExifTags.Base.Orientation] = orientation
            ImageOps.exif_transpose(photo, in_place=True)
            if photo.mode == "RGBA":
                photo = Pillow.alpha_composite(Pillow.new("RGBA", photo.size, "gray"), photo).convert("RGB")
            return cv2.cvtColor(np.asarray(photo), cv2.COLOR_RGB2BGR)
    except UnidentifiedImageError:
        raise VisionError("not a picture (JPEG, PNG, WebP or HEIC)") from None
    except Pillow.DecompressionBombError:
        raise VisionError("the picture has more than {limit} megapixels", limit=max_megapixels) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise VisionError(getattr(error, "strerror", None) or fault("the picture is damaged or cut short")) from None


def jpeg(image: Image, longest_px: int) -> bytes:
    shrink = min(1, longest_px / max(image.shape[:2]))
    size = (max(1, round(image.shape[1] * shrink)), max(1, round(image.shape[0] * shrink)))
    small = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 82])[1].tobytes()
