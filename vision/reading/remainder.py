"""Ink that sticks out from under the cards that were read: a card that shows neither its face nor an index."""

import cv2
import numpy as np

from ..geometry import Array, Image, Quad, centre, distance, network_input, rectangle, scaled, thumbnail

CARD_PX = 80
SLACK = 1.13  # a card that was placed by one corner may lie this much further out
LEAST_PATCH, MOST_PATCH = 0.025, 0.35  # of a card's area
LEAST_PAPER = 0.5  # of a patch's rim: ink has the card's white around it, which a finger or a cloth has not
MOST_ON_TABLE = 0.02  # a colour that is any commoner on the table around is the table's
HUE_SPREAD = 10  # of OpenCV's 180


def _grown(mask: Array, px: int) -> Array:
    return np.asarray(cv2.dilate(mask.astype(np.uint8), np.ones((2 * px + 1,) * 2, np.uint8)) > 0)


def unexplained(image: Image, cards: list[Quad], card_px: float) -> list[Quad]:
    """Return a box for each such card."""
    scale = min(1, CARD_PX / card_px)
    length, size = round(card_px * scale), [max(1, round(side * scale)) for side in image.shape[1::-1]]
    balanced = (network_input(thumbnail(image, size[0], size[1])).transpose(1, 2, 0) + 1) * 127.5
    hue, saturation, value = cv2.split(cv2.cvtColor(balanced.clip(0, 255).astype(np.uint8), cv2.COLOR_BGR2HSV))
    read = np.zeros(hue.shape, np.uint8)
    for card in cards:
        cv2.fillConvexPoly(read, (scaled(card, SLACK) * scale).round().astype(np.int32), 1)
    ink, paper = (saturation > 115) & (value > 80), (saturation < 85) & (value > 160)
    touching, near = _grown(read, length // 12), _grown(read, length * 3 // 4)
    near[[0, -1]] = near[:, [0, -1]] = False  # what comes in from outside is an arm or the room
    table = _grown(read, length * 3 // 2) & ~near
    loose = cv2.morphologyEx((ink & (read == 0)).astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    _, patches, stats, _ = cv2.connectedComponentsWithStats(loose)
    shares = np.asarray(stats)[:, cv2.CC_STAT_AREA] / (0.64 * length**2)
    boxes: list[Quad] = []
    for number in np.flatnonzero((shares > LEAST_PATCH) & (shares < MOST_PATCH)):
        patch = patches == number
        if not number or not touching[patch].any() or not near[patch].all():
            continue
        rim = _grown(patch, 3) & ~_grown(patch, 1) & (read == 0)
        alike = np.abs((hue[table].astype(int) - int(np.median(hue[patch])) + 90) % 180 - 90) < HUE_SPREAD
        if paper[rim].sum() <= LEAST_PAPER * rim.sum() or (alike & ink[table]).sum() > MOST_ON_TABLE * table.sum():
            continue
        x, y, width, height = np.asarray(stats)[number, :4] / scale
        box = rectangle(width, height, x, y)
        if all(distance(centre(box), centre(other)) > card_px for other in boxes):
            boxes.append(box)
    return boxes
