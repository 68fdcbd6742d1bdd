"""The finder: ultralytics' pose model and loss, fed with drawn scenes."""

from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from ultralytics.cfg import get_cfg
from ultralytics.nn.modules import Conv
from ultralytics.nn.tasks import PoseModel
from ultralytics.utils.loss import v8PoseLoss

from uno_scenes.deck_props import DeckProps
from uno_scenes.props import Props
from uno_scenes.scenes import SLANTS, Scene, scene
from vision.geometry import network_input
from vision.reading import pose

from .inherit import inherit
from .loop import SHIPPED, Batch, TrainableModel

SCENE_PX = 160
# A dark card is hardest to find on a pile, as small as it is seen live, and a white one in a fan, where no edge shows.
ANY_CARD_PX, ANY_LAYOUTS = (38, 122), (14, 62, 64, 14)
ANY_SLANTS = (*SLANTS, *SLANTS, (48, 64))  # a card that is seen from its end is then wider than long
LOOK_ALIKES = 0.12  # the share of decks that are made standard, beside those that happen to be
MORE_WILDS = 2  # among a dozen cards, since they are the darkest, and may have no index that reads


class KeypointDistance(nn.Module):
    """The stock keypoint loss stops caring long before a crop is straight enough to read."""

    def forward(self, found: Tensor, true: Tensor, used: Tensor, area: Tensor) -> Tensor:
        error = (found - true[..., :2]).norm(dim=-1) / area.sqrt()
        return torch.as_tensor((error * used).sum() / used.sum())


class FinderModel(TrainableModel):
    batch_size = 16
    example_shape = (1, 3, SCENE_PX, SCENE_PX)

    def __init__(self) -> None:
        super().__init__()
        yolo: Any = PoseModel(str(Path(__file__).with_name("finder.yaml")), verbose=False)
        self.yolo, head = yolo, yolo.model[-1]
        # The stock branches are 3x3 and narrow. Wide 1x1 ones cost less and place corners better.
        for branches in (head.cv2, head.cv3, head.cv4):
            for level, branch in enumerate(branches):
                width, outputs = branch[0].conv.in_channels, branch[-1].out_channels
                branches[level] = nn.Sequential(Conv(width, width, 1), nn.Conv2d(width, outputs, 1))
        head.bias_init()
        self.yolo.args = get_cfg(overrides={"box": 3.0, "dfl": 0.5, "cls": 1.5, "pose": 25.0})
        self._criterion: Any = None

    def forward(self, images: Tensor) -> tuple[Tensor, ...]:
        """Return one map per stride, of class logits and then raw keypoints.

        Decoding is left to `vision.reading.finder`, so that the export holds no grid and runs at any picture size.
        """
        outputs: list[Tensor] = []
        *body, head = self.yolo.model
        for layer in body:
            images = layer(images if layer.f == -1 else [outputs[i] for i in layer.f])
            outputs.append(images)
        return tuple(torch.cat([head.cv3[n](outputs[i]), head.cv4[n](outputs[i])], 1) for n, i in enumerate(head.f))

    def scene(self, rng: Random, props: Props) -> Scene:
        return scene(rng, props, SCENE_PX)

    def draw(self, rng: Random, props: Props) -> Batch:
        scenes = [self.scene(rng, props) for _ in range(self.batch_size)]
        labels = [(i, label) for i, drawn in enumerate(scenes) for label in drawn.labels]
        boxes, keypoints = np.zeros((len(labels), 4)), np.zeros((len(labels), pose.KEYPOINTS, 3))
        for row, (_, label) in enumerate(labels):
            low, high = label.quad.min(0), label.quad.max(0)
            boxes[row] = np.concatenate([(low + high) / 2, high - low]) / SCENE_PX
            keypoints[row, pose.POINTS[label.kind], :2] = pose.encode(label.quad, label.kind) / SCENE_PX
            keypoints[row, pose.POINTS[label.kind], 2] = 1
        arrays = {
            "img": np.stack([network_input(drawn.image) for drawn in scenes]),
            "batch_idx": np.array([i for i, _ in labels]),
            "cls": np.array([[label.kind] for _, label in labels]),
            "bboxes": boxes,
            "keypoints": keypoints,
        }
        return {name: torch.from_numpy(array).float() for name, array in arrays.items()}

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        if self._criterion is None:  # made late, because it remembers the model's device
            self._criterion = v8PoseLoss(self.yolo, tal_topk=6)
            self._criterion.keypoint_loss = KeypointDistance()
        parts, names = self._criterion(self.yolo(batch["img"]), batch)
        return dict(zip(names, parts / self.batch_size, strict=True))


class AnyFinderModel(FinderModel):
    """Finds the cards of any deck. It starts as the standard finder."""

    stock = DeckProps

    def begin(self, images: Tensor) -> None:
        inherit(self, SHIPPED / "finder.onnx", images)
        head = self.yolo.model[-1]
        for boxes, keypoints in zip(head.cv2, head.cv4, strict=True):  # the boxes' branch was not exported
            boxes[0].load_state_dict(keypoints[0].state_dict())

    def scene(self, rng: Random, props: Props) -> Scene:
        assert isinstance(props, DeckProps)
        props.deal(rng, "standard" if rng.random() < LOOK_ALIKES else None)
        props.names += [props.deck.a_wild()] * MORE_WILDS
        return scene(rng, props, SCENE_PX, ANY_CARD_PX, ANY_LAYOUTS, ANY_SLANTS)
