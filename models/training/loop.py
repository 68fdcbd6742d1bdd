"""One resumable training loop for all the networks. Every sample is drawn afresh, so there are no epochs."""

import copy
import time
from collections import defaultdict
from pathlib import Path
from random import Random

import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset

from uno_scenes.props import Props

from .muon import Muon

Batch = dict[str, Tensor]

SHIPPED = Path(__file__).parents[1]
MUON_RATE, ADAM_RATE, MUON_DECAY = 0.012, 0.003, 0.03
WARM_UP_STEPS = 60
COOLING_SHARE = 0.7  # the rate is level until this last part of a run, so a run can be made longer
AVERAGE_STEPS = 120
SAVE_EVERY_STEPS = 200
STEPS_PER_STOCK = 1500  # then every card face is drawn anew


def layer(inputs: int, outputs: int, stride: int) -> nn.Module:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU())


class TrainableModel(nn.Module):
    batch_size: int
    example_shape: tuple[int, ...]
    stock: type[Props] = Props
    pace = 1.0  # times the usual learning rates

    def begin(self, images: Tensor) -> None:
        """Set the weights that a new run starts from, given a first batch."""

    def draw(self, rng: Random, props: Props) -> Batch:
        raise NotImplementedError

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        raise NotImplementedError


class Batches(Dataset[Batch]):
    """Each step's batch. Worker processes take steps in turn, and each has a stock of its own."""

    def __init__(self, network: TrainableModel, pictures: Path | None, workers: int) -> None:
        self._network, self._pictures, self._workers = network, pictures, max(workers, 1)
        self._props: Props | None = None

    def __getitem__(self, step: int) -> Batch:
        turn, worker = divmod(step, self._workers)
        stock = turn // STEPS_PER_STOCK * self._workers + worker
        if not self._props or self._props.seed != stock:
            self._props = self._network.stock(stock, self._pictures)
        return self._network.draw(Random(step), self._props)


def _optimisers(network: TrainableModel) -> list[torch.optim.Optimizer]:
    learning = [weight for weight in network.parameters() if weight.requires_grad]
    outputs = {id(m.weight) for m in network.modules() if isinstance(m, nn.Conv2d | nn.Linear) and m.bias is not None}
    hidden = {id(weight) for weight in learning if weight.ndim > 1} - outputs
    return [
        Muon([weight for weight in learning if id(weight) in hidden], MUON_DECAY),
        torch.optim.AdamW([weight for weight in learning if id(weight) not in hidden], weight_decay=0),
    ]


def train(network: TrainableModel, samples: int, checkpoint: Path, pictures: Path | None, workers: int) -> None:
    """Train until `samples` have been seen in all, carrying on from the checkpoint if there is one."""
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    network.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    drawn_batches = Batches(network, pictures, workers)
    if not checkpoint.exists():
        network.begin(torch.cat([drawn_batches[step]["img"] for step in range(4)]).to(device))
    optimisers, average = _optimisers(network), copy.deepcopy(network.state_dict())
    first, steps = 0, samples // network.batch_size
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        first, average = saved["step"], saved["average"]
        network.load_state_dict(saved["weights"])
        for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
    began = time.monotonic()
    recent: dict[str, list[float]] = defaultdict(list)
    batches = DataLoader(drawn_batches, None, sampler=range(first, steps), num_workers=workers)
    for step, drawn in enumerate(batches, first):
        batch = {name: part.to(device) for name, part in drawn.items()}
        batch["img"] = batch["img"].contiguous(memory_format=torch.channels_last)
        losses = network.losses(batch)
        network.zero_grad()
        torch.autograd.backward(list(losses.values()))
        nn.utils.clip_grad_norm_(network.parameters(), 10)
        pace = min((step + 1) / WARM_UP_STEPS, 1, (steps - step) / (steps * COOLING_SHARE))
        for optimiser, rate in zip(optimisers, (MUON_RATE, ADAM_RATE), strict=True):
            optimiser.param_groups[0]["lr"] = rate * pace * network.pace
            optimiser.step()
        for name, value in network.state_dict().items():
            if value.is_floating_point():
                average[name].lerp_(value, 1 / min(step / 10 + 1, AVERAGE_STEPS))
        for name, loss in losses.items():
            recent[name].append(loss.item())
        if (step + 1) % SAVE_EVERY_STEPS == 0 or step + 1 == steps:
            states = [optimiser.state_dict() for optimiser in optimisers]
            partial = checkpoint.with_suffix(".partial")
            torch.save(
                {"step": step + 1, "weights": network.state_dict(), "average": average, "optimisers": states}, partial
            )
            partial.replace(checkpoint)
            means = " ".join(f"{name} {sum(values) / len(values):.3f}" for name, values in recent.items())
            seen = (step + 1) * network.batch_size
            print(
                f"{checkpoint.stem}: {seen}/{samples}, {(time.monotonic() - began) / 60:.1f} min, {means}", flush=True
            )
            recent.clear()


def _halve(file: Path) -> None:
    """Store the large weights in half the bytes. They are cast back as they are loaded."""
    model = onnx.load(file)
    for weight in model.graph.initializer:
        if len(weight.dims) > 1:
            name, half = weight.name, onnx.numpy_helper.to_array(weight).astype(np.float16)
            weight.CopyFrom(onnx.numpy_helper.from_array(half, f"{name}.half"))
            model.graph.node.insert(0, onnx.helper.make_node("Cast", [weight.name], [name], to=onnx.TensorProto.FLOAT))
    onnx.save(model, file)


def export(network: TrainableModel, checkpoint: Path, target: Path) -> None:
    """Write the checkpoint's averaged weights as ONNX."""
    network.cpu().load_state_dict(torch.load(checkpoint, map_location="cpu")["average"])
    # The size that is declared binds nothing: the product runs the finder and the judge on others.
    torch.onnx.export(network.eval(), (torch.zeros(network.example_shape),), target, opset_version=13, dynamo=False)
    _halve(target)
