"""Whole arms from above, with the fingertips at the left: flat, pinching or closed, and bare or in a sleeve."""

from random import Random

import cv2
import numpy as np

from vision.geometry import Image

from . import pen, things
from .canvas import Sprite

SIZE = (620.0, 150.0)
MIDDLE = SIZE[1] / 2


def _drawn_hand(rng: Random, alpha: Image) -> float:
    """Draw the outline of a hand, and return where its wrist is."""
    longest = rng.choice((25, rng.uniform(25, 90), rng.uniform(70, 90)))
    palm, width, spread = longest + 35, rng.uniform(33, 44), rng.uniform(0.75, 1.4)
    pointing = rng.sample(range(4), rng.choice((1, 2, 4, 4)))
    pen.fill(alpha, pen.arc((palm, MIDDLE), (52, width)), (255,))
    for finger in range(4):
        tip = 9 + 8 * abs(finger - 1.3) if finger in pointing else palm - 50
        side = (finger - 1.5) * width * 0.46
        pen.stroke(alpha, [(palm - 20, MIDDLE + side), (tip, MIDDLE + side * spread)], (255,), rng.uniform(14, 18))
    thumb, out = rng.choice((1, -1)), rng.uniform(0.9, 1.45) * width
    joints = [(palm + 25, 25), (palm - 15, out), (palm - rng.uniform(35, 60), out * rng.uniform(0.6, 1.15))]
    pen.stroke(alpha, [(x, MIDDLE + thumb * y) for x, y in joints], (255,), 19)
    return palm + 40


def _pale(rng: Random) -> pen.Color:
    return pen.hsv(rng.uniform(5, 28), rng.uniform(0.15, 0.45), rng.uniform(0.8, 1))


def _limb(start: float, middle: float, half_mm: float, widening: float) -> list[pen.Point]:
    far = half_mm * widening
    return [(start, middle - half_mm), (SIZE[0], middle - far), (SIZE[0], middle + far), (start, middle + half_mm)]


def arm(rng: Random, photo: Image | None = None) -> Sprite:
    """`photo` is a hand with its wrist to the right and its outline as alpha, which takes the drawn one's place."""
    alpha, color = pen.sheet(SIZE, (0,)), pen.sheet(SIZE, tone := rng.choice((things.skin, _pale, things.skin))(rng))
    shape, middle = alpha.shape[1::-1], MIDDLE
    if photo is None:
        wrist = _drawn_hand(rng, alpha)
    else:
        zoom = min(rng.uniform(150, 215) / photo.shape[1], 0.85 * SIZE[1] / len(photo)) * pen.PX_PER_MM
        photo = cv2.resize(photo[:: rng.choice((1, -1))], None, fx=zoom, fy=zoom)
        top, wrist = (len(alpha) - len(photo)) // 2, photo.shape[1] / pen.PX_PER_MM - 20
        middle = (top + float(np.average(range(len(photo)), weights=photo[:, -8, 3] + 1e-3))) / pen.PX_PER_MM
        middle = float(np.clip(middle, 55, SIZE[1] - 55))
    pen.fill(alpha, np.array(_limb(wrist - 10, middle, half := rng.uniform(24, 32), rng.uniform(1.2, 1.7))), (255,))
    if rng.random() < 0.6:
        sleeve, cuff = pen.sheet(SIZE, (0,)), wrist + rng.choice((5, rng.uniform(0, 60), rng.uniform(0, 250)))
        pen.fill(sleeve, np.array(_limb(cuff, middle, half + rng.uniform(4, 14), rng.uniform(1.1, 1.4))), (255,))
        cloth = cv2.resize(things.surface(rng), shape) if rng.random() < 0.3 else pen.sheet(SIZE, pen.any_color(rng))
        cv2.copyTo(cloth, sleeve, color)
        alpha |= sleeve
    depth = np.minimum(cv2.distanceTransform(alpha, cv2.DIST_L2, 3) / rng.uniform(20, 70), 1) ** 0.5
    mottle, rounded = cv2.resize(pen.noise(rng, 12, 60), shape), rng.uniform(0.15, 0.5)
    picture = np.dstack([(color * (0.9 - rounded + rounded * depth + 0.15 * mottle)[..., None]).clip(0, 255), alpha])
    if photo is not None:
        solid, part = photo[..., 3] > 128, picture[top : top + len(photo), : photo.shape[1]]
        tinted = photo * np.append(np.array(tone) * 0.95 / photo[solid][:, :3].mean(0), 1)
        part[solid] = tinted[solid].clip(0, 255)
    return Sprite(picture.astype(np.uint8), 0.3)
