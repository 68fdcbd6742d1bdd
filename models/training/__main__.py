"""`python -m uno_models.training`: train the networks, or carry on after an interruption, and export them."""

import argparse
import platform
from collections.abc import Callable
from pathlib import Path

import cv2
import torch

from uno_scenes import crops
from vision.geometry import CARD_CROP

from .embedder import EmbedderModel
from .finder import AnyFinderModel, FinderModel
from .hands import AnyHandsModel, HandsModel
from .judge import JudgeModel
from .loop import SHIPPED, TrainableModel, export, train
from .reader import IndexModel, ReaderModel

# The number of channels at each stage of a reader's convolutions.
CARD_WIDTHS = (20, 40, 64, 96)
INDEX_WIDTHS = (24, 48, 72, 112)

# For each network: a function that builds it, and how many samples it is trained on by default.
NETWORKS: dict[str, tuple[Callable[[], TrainableModel], int]] = {
    "finder": (FinderModel, 190_000),
    "card": (lambda: ReaderModel(CARD_CROP, crops.card_sample, CARD_WIDTHS), 700_000),
    "index": (lambda: IndexModel(INDEX_WIDTHS), 240_000),
    "hands": (HandsModel, 670_000),
    "any-finder": (AnyFinderModel, 80_000),
    "any-card": (lambda: EmbedderModel("any-card", crops.WHOLE, crops.card_sample, CARD_WIDTHS), 170_000),
    "any-index": (lambda: EmbedderModel("any-index", crops.CORNER, crops.index_sample, INDEX_WIDTHS), 110_000),
    "any-hands": (AnyHandsModel, 480_000),
    "judge": (JudgeModel, 48_000),
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m uno_models.training", description=__doc__)
    parser.add_argument("--only", choices=NETWORKS, nargs="+", default=list(NETWORKS))
    parser.add_argument("--pictures", type=Path, help="a folder of extra backgrounds/, hands/ and faces/")
    parser.add_argument("--samples", type=int, help="how many to have seen in all; 0 only exports the checkpoint")
    parser.add_argument("--runs", type=Path, default=Path("runs"), help="where checkpoints are kept")
    parser.add_argument("--out", type=Path, default=SHIPPED, help="where the ONNX files go")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    parser.add_argument("--workers", type=int, default=0, help="processes that draw samples; a GPU needs many")
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    torch.set_num_threads(args.threads)
    cv2.setNumThreads(1)
    if platform.machine() == "aarch64":  # oneDNN's backward pass is a third slower there than torch's own
        torch.backends.mkldnn.enabled = False  # type: ignore[assignment]
    for folder in (args.runs, args.out):
        folder.mkdir(parents=True, exist_ok=True)
    for name in args.only:
        torch.manual_seed(0)
        build, default_samples = NETWORKS[name]
        samples = default_samples if args.samples is None else args.samples
        checkpoint = args.runs / f"{name}.pt"
        network = build()
        train(network, samples, checkpoint, args.pictures, args.workers)
        export(network, checkpoint, args.out / f"{name}.onnx")


main()
