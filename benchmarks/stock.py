"""The baseline for reading pictures: an untrained YOLO11n at its default size."""

import importlib
import statistics
import time
from pathlib import Path

import cv2


def stock_per_frame(clip: Path, most: int) -> float:
    importlib.import_module("uno_models.training")  # keeps ultralytics offline
    import torch
    from ultralytics import YOLO

    model, capture, spent = YOLO("yolo11n.yaml"), cv2.VideoCapture(str(clip)), []
    while (frame := capture.read()[1]) is not None and len(spent) <= most:
        began = time.process_time()
        model.predict(frame, imgsz=640, device="cpu", verbose=False)
        spent.append(time.process_time() - began)
        torch.set_num_threads(1)  # more threads only add to its CPU time
    return statistics.mean(spent[1:])
