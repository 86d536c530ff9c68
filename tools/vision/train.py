"""Trains one of the networks that read pictures, on the lessons from standard input, and saves it in whole numbers.

    vision NETWORK FONTS | python train.py NETWORK FILE [SHARE]

SHARE scales the number of lessons, for a quick trial. internal/vision/network describes the file.
"""

import struct
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

# These are as in internal/vision/network.
ONE, CEILING, SCALE_BITS = 256, 16, 24


class Shape(NamedTuple):
    """A layer's shape."""

    outputs: int
    height: int
    width: int
    stride: int = 1
    dilation: int = 1
    padding: int = 0
    residual: bool = False


def halving(outputs: int, side: int) -> Shape:
    """Returns a layer that halves the width and the height."""
    return Shape(outputs, side, side, stride=2, padding=(side - 1) // 2)


def residual(outputs: int, dilation: int = 1) -> Shape:
    """Returns a 3x3 layer that adds to its input."""
    return Shape(outputs, 3, 3, dilation=dilation, padding=dilation, residual=True)


class Plan(NamedTuple):
    """A network's hidden layers, and how long it is trained."""

    layers: list[Shape]
    lessons: int
    batch: int


STEM = [halving(16, 4), halving(32, 4)]
PLANS = {
    "number-finder": Plan([*STEM, *(residual(32, d) for d in (1, 2, 2))], 130_000, 32),
    "number-reader": Plan(
        [halving(32, 5), residual(32), halving(48, 3), residual(48), halving(48, 3), Shape(48, 3, 6)], 1_100_000, 128
    ),
    "cell-finder": Plan([*STEM, *(residual(32, d) for d in (1, 2, 4, 1, 4, 2))], 130_000, 24),
    "cell-reader": Plan(
        [*STEM, residual(32), halving(48, 2), residual(48), halving(48, 2), *[residual(48)] * 6], 1_200_000, 32
    ),
}


class Layer(nn.Module):
    """A convolution, with a batch normalisation that is folded into it when it is saved."""

    def __init__(self, inputs: int, shape: Shape, last: bool) -> None:
        super().__init__()
        self.inputs, self.shape, self.last = inputs, shape, last
        taps = shape.height * shape.width * inputs
        self.weight = nn.Parameter(torch.randn(shape.outputs, taps) * (0.5 / taps**0.5))
        self.norm = nn.BatchNorm2d(shape.outputs, momentum=0.02)
        nn.init.constant_(self.norm.weight, 0.3 if shape.residual else 1)

    def forward(self, x: Tensor) -> Tensor:
        """Applies the layer."""
        s = self.shape
        weight = self.weight.view(s.outputs, s.height, s.width, self.inputs).permute(0, 3, 1, 2)
        y = functional.conv2d(x, weight, None, s.stride, s.padding, s.dilation)
        if self.last:  # its outputs must be free to grow, so it uses only the normalisation's scale and bias
            return y * self.norm.weight.view(-1, 1, 1) + self.norm.bias.view(-1, 1, 1)
        y = self.norm(y)
        return functional.relu_(y + x if s.residual else y)

    @torch.no_grad()
    def to_bytes(self) -> bytes:
        """Returns the layer's part of the file."""
        norm = self.norm
        gain = norm.weight / (norm.running_var + norm.eps).sqrt()
        weight, bias = self.weight * gain[:, None], norm.bias - gain * norm.running_mean
        step = weight.abs().amax(dim=1).clamp(min=1e-9) / 127
        parts = [(step * 2**SCALE_BITS, "<i4"), (bias * ONE + 0.5, "<i4"), (weight / step[:, None], "i1")]
        header = struct.pack("7B?", self.inputs, *self.shape)
        return header + b"".join(bytes(values.round().numpy().astype(kind)) for values, kind in parts)


def batches(stream: BinaryIO, size: int) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
    """Yields views, aims and weights, with the channels second."""
    view_width, view_height, width, height, channels = struct.unpack("<5i", stream.read(20))
    output = (height, width, channels)
    lesson = np.dtype(
        [("view", "u1", (view_height, view_width, 4)), ("aims", "<f4", output), ("weights", "<f4", output)]
    )
    reader = ThreadPoolExecutor(1)  # so that the next batch is drawn while this one is learnt
    reading = reader.submit(stream.read, size * lesson.itemsize)
    while True:
        batch = np.frombuffer(reading.result(), lesson, size)
        reading = reader.submit(stream.read, size * lesson.itemsize)
        views, aims, weights = (
            torch.from_numpy(batch[part].copy()).permute(0, 3, 1, 2) for part in ("view", "aims", "weights")
        )
        yield views * (4 / ONE), aims, weights


def train(plan: Plan, stream: BinaryIO, share: float, path: Path) -> None:
    """Trains a network, and saves it as it goes."""
    lessons = batches(stream, plan.batch)
    shapes = [*plan.layers, Shape(next(lessons)[1].shape[1], 1, 1)]
    inputs = [4, *(shape.outputs for shape in shapes)]
    layers = [Layer(inputs[i], shape, last=i == len(plan.layers)) for i, shape in enumerate(shapes)]
    network = nn.Sequential(*layers)
    hidden = [layer.weight for layer in layers[:-1]]
    others = [layers[-1].weight, *(p for layer in layers for p in layer.norm.parameters())]
    optimisers = [
        torch.optim.Muon(hidden, lr=4e-3, weight_decay=0.1, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, lr=6e-3, weight_decay=0.01, fused=True),
    ]
    steps = int(share * plan.lessons / plan.batch)
    rates = [
        torch.optim.lr_scheduler.LambdaLR(o, lambda step: min((step + 1) / 50, 1 - step / steps)) for o in optimisers
    ]
    recent = torch.zeros(inputs[-1])
    for step in range(1, steps + 1):
        views, aims, weights = next(lessons)
        logits = network(views)
        losses = functional.binary_cross_entropy_with_logits(logits, aims, weights, reduction="none").mean(
            dim=(0, 2, 3)
        )
        losses.sum().backward()
        for optimiser, rate in zip(optimisers, rates, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            rate.step()
        recent += losses.detach()
        if (steps - step) % 500 == 0:
            print(
                f"step {step} of {steps}: loss {recent.sum() / 500:.4f}",
                (recent / 500).numpy().round(4)[:10],
                flush=True,
            )
            recent.zero_()
            path.write_bytes(b"".join(layer.to_bytes() for layer in layers))


def main(name: str, path: str, share: str = "1") -> None:
    """Trains the network that has a name."""
    torch.manual_seed(1)
    torch.set_num_threads(1)
    train(PLANS[name], sys.stdin.buffer, float(share), Path(path))


if __name__ == "__main__":
    main(*sys.argv[1:])
