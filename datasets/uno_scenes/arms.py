"""Hands and arms, seen from above with the fingertips at the left.

A `hand` has a short forearm, and covers cards in still pictures. An `arm` is long enough to reach in from outside the
picture, for clips. Either may use a photograph of a hand, which has its wrist at the right and its outline as alpha.
"""

from random import Random

import cv2
import numpy as np

from vision.geometry import Array, Image, rectangle

from . import pen, things
from .canvas import Sprite
from .pen import CLEAR, SOLID, Color, Point

HAND_SIZE_MM = (300.0, 130.0)
ARM_SIZE_MM = (620.0, 150.0)
ARM_MIDDLE_MM = ARM_SIZE_MM[1] / 2


def _skin_color(rng: Random) -> Color:
    value = rng.uniform(0.28, 0.95)
    return pen.hsv(rng.uniform(8, 28), rng.uniform(0.2, 0.4) + 0.3 * (1 - value), value)


def _pale_skin_color(rng: Random) -> Color:
    return pen.hsv(rng.uniform(5, 28), rng.uniform(0.15, 0.45), rng.uniform(0.8, 1))


def _thickness(alpha: Image, edge_px: float) -> Array:
    """Return a map that rises from 0 at the outline to 1 at `edge_px` inside it. Shading by it looks round."""
    return np.asarray(np.minimum(cv2.distanceTransform(alpha, cv2.DIST_L2, 3) / edge_px, 1) ** 0.5)


def hand(rng: Random) -> Image:
    """Return a hand and forearm, with its outline as alpha."""
    alpha = pen.blank(HAND_SIZE_MM, CLEAR)
    middle = HAND_SIZE_MM[1] / 2
    pen.fill(alpha, pen.arc((125, middle), (55, 41)), SOLID)  # the palm
    pen.fill(alpha, rectangle(160, 58, 140, middle - 29), SOLID)  # the forearm
    spread = rng.uniform(0.85, 1.5)
    is_pinching = rng.random() < 0.35
    for finger in (-1.5, -0.5, 0.5, 1.5):
        tip_x = 9 + 10 * abs(finger + 0.3)
        is_curled = is_pinching and finger != -0.5
        if is_curled:
            tip_x += rng.uniform(40, 55)
        joints = [(100, middle + 19 * finger), (tip_x, middle + 18 * finger * spread)]
        pen.stroke(alpha, joints, SOLID, rng.uniform(14, 18))
    side = rng.choice((1, -1))
    thumb = [(150, middle + side * 25), (110, middle + side * 50), (80, middle + side * 54)]
    pen.stroke(alpha, thumb, SOLID, 19)

    mottle = cv2.resize(pen.noise(rng, 12, 30), pen.size_px(alpha))
    color = pen.blank(HAND_SIZE_MM, _skin_color(rng))
    if rng.random() < 0.4:
        sleeve_color = pen.random_color(rng)
        color[:, rng.randint(560, 750) :] = sleeve_color
    shading = 0.55 + 0.35 * _thickness(alpha, 22) + 0.1 * mottle
    return np.dstack([(color * shading[..., None]).astype(np.uint8), alpha])


def hand_from_photo(rng: Random, photo: Image) -> Image:
    """Return the photograph at the size of a drawn hand, as a left or a right hand, and in a random skin colour."""
    photo = photo[:: rng.choice((1, -1))]
    height = HAND_SIZE_MM[1] * pen.PX_PER_MM * 0.85
    picture = cv2.resize(photo, (round(height * photo.shape[1] / len(photo)), round(height)))
    mean_color = picture[picture[..., 3] > 200][:, :3].mean(0)
    gain = np.array(_skin_color(rng)) / mean_color
    picture[..., :3] = np.clip(picture[..., :3] * gain, 0, 255)
    return picture


def arm(rng: Random, photo: Image | None = None) -> Sprite:
    """Return a whole arm, bare or in a sleeve. Its hand is the photograph, or else is drawn."""
    skin = rng.choice((_skin_color, _pale_skin_color, _skin_color))(rng)
    alpha = pen.blank(ARM_SIZE_MM, CLEAR)
    color = pen.blank(ARM_SIZE_MM, skin)
    if photo is None:
        wrist = _draw_hand_outline(rng, alpha)
    else:
        photo = _scale_photo_to_arm(rng, photo)
        wrist = _find_wrist(photo)
    half_width = rng.uniform(24, 32)
    pen.fill(alpha, _limb_outline(wrist[0] - 10, wrist[1], half_width, rng.uniform(1.2, 1.7)), SOLID)
    if rng.random() < 0.6:
        _draw_sleeve(rng, color, alpha, wrist, half_width)

    thickness = _thickness(alpha, rng.uniform(20, 70))
    mottle = cv2.resize(pen.noise(rng, 12, 60), pen.size_px(alpha))
    roundness = rng.uniform(0.15, 0.5)
    shading = 0.9 - roundness + roundness * thickness + 0.15 * mottle
    picture = np.dstack([(color * shading[..., None]).clip(0, 255), alpha])
    if photo is not None:
        _paste_photo(picture, photo, skin)
    return Sprite(picture.astype(np.uint8), shadow=0.3)


def _draw_hand_outline(rng: Random, alpha: Image) -> Point:
    """Draw a flat, pinching or closed hand at the end of an arm, and return where its wrist is."""
    finger_length = rng.choice((25, rng.uniform(25, 90), rng.uniform(70, 90)))
    palm_x = finger_length + 35
    half_width = rng.uniform(33, 44)
    spread = rng.uniform(0.75, 1.4)
    straight_fingers = rng.sample(range(4), rng.choice((1, 2, 4, 4)))
    pen.fill(alpha, pen.arc((palm_x, ARM_MIDDLE_MM), (52, half_width)), SOLID)
    for finger in range(4):
        tip_x = 9 + 8 * abs(finger - 1.3) if finger in straight_fingers else palm_x - 50
        offset = (finger - 1.5) * half_width * 0.46
        joints = [(palm_x - 20, ARM_MIDDLE_MM + offset), (tip_x, ARM_MIDDLE_MM + offset * spread)]
        pen.stroke(alpha, joints, SOLID, rng.uniform(14, 18))
    thumb_side = rng.choice((1, -1))
    knuckle_y = rng.uniform(0.9, 1.45) * half_width
    thumb_tip = (palm_x - rng.uniform(35, 60), knuckle_y * rng.uniform(0.6, 1.15))
    thumb = [(palm_x + 25, 25), (palm_x - 15, knuckle_y), thumb_tip]
    pen.stroke(alpha, [(x, ARM_MIDDLE_MM + thumb_side * y) for x, y in thumb], SOLID, 19)
    return palm_x + 40, ARM_MIDDLE_MM


def _limb_outline(start_x: float, y: float, half_width: float, widening: float) -> list[Point]:
    """Return a shape that runs to the sprite's right edge, where it is `widening` times as wide as at its start."""
    end_x = ARM_SIZE_MM[0]
    end_half_width = half_width * widening
    return [
        (start_x, y - half_width),
        (end_x, y - end_half_width),
        (end_x, y + end_half_width),
        (start_x, y + half_width),
    ]


def _draw_sleeve(rng: Random, color: Image, alpha: Image, wrist: Point, arm_half_width: float) -> None:
    sleeve = pen.blank(ARM_SIZE_MM, CLEAR)
    cuff_x = wrist[0] + rng.choice((5, rng.uniform(0, 60), rng.uniform(0, 250)))
    pen.fill(sleeve, _limb_outline(cuff_x, wrist[1], arm_half_width + rng.uniform(4, 14), rng.uniform(1.1, 1.4)), SOLID)
    if rng.random() < 0.3:
        cloth = cv2.resize(things.surface(rng), pen.size_px(alpha))
    else:
        cloth = pen.blank(ARM_SIZE_MM, pen.random_color(rng))
    cv2.copyTo(cloth, sleeve, color)
    alpha |= sleeve


def _scale_photo_to_arm(rng: Random, photo: Image) -> Image:
    length_mm = rng.uniform(150, 215)
    zoom = min(length_mm / photo.shape[1], 0.85 * ARM_SIZE_MM[1] / len(photo)) * pen.PX_PER_MM
    return cv2.resize(photo[:: rng.choice((1, -1))], None, fx=zoom, fy=zoom)


def _photo_top_px(photo: Image) -> int:
    """Return the row of the arm's sprite at which the photograph begins, so that it lies in the middle."""
    return (round(ARM_SIZE_MM[1] * pen.PX_PER_MM) - len(photo)) // 2


def _find_wrist(photo: Image) -> Point:
    """Return where the drawn forearm must join the photograph, in the millimetres of the arm's sprite."""
    alpha_near_right_edge = photo[:, -8, 3]
    row = float(np.average(range(len(photo)), weights=alpha_near_right_edge + 1e-3))
    y = (_photo_top_px(photo) + row) / pen.PX_PER_MM
    return photo.shape[1] / pen.PX_PER_MM - 20, float(np.clip(y, 55, ARM_SIZE_MM[1] - 55))


def _paste_photo(picture: Array, photo: Image, skin: Color) -> None:
    """Put the photograph at the end of the arm, tinted to match the arm's skin."""
    top = _photo_top_px(photo)
    is_hand = photo[..., 3] > 128
    tinted = photo * np.append(np.array(skin) * 0.95 / photo[is_hand][:, :3].mean(0), 1)
    part = picture[top : top + len(photo), : photo.shape[1]]
    part[is_hand] = tinted[is_hand].clip(0, 255)
