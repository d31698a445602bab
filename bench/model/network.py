"""Tesseract's small English network in PyTorch, with the same arithmetic, and with either of two fronts."""
import random

import numpy as np
import torch
from torch import nn
from torch.nn import functional

# Tesseract's gates are cell, input, forget, output. PyTorch's are input, forget, cell, output.
TO_TORCH, FROM_TORCH = [1, 2, 0, 3], [2, 0, 1, 3]
HEIGHT = 36
# The pixels of one step along the line.
POOL = 3


def set_up():
    random.seed(1)
    np.random.seed(1)
    torch.manual_seed(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.set_float32_matmul_precision("medium")


def percentile(values, share):
    """As Tesseract's STATS::ile, which spreads the values of each level evenly over it."""
    counts = np.bincount(values, minlength=256)
    sums, target = counts.cumsum(), min(max(share * len(values), 1), len(values))
    level = np.searchsorted(sums, target)
    return level + 1 - (sums[level] - target) / counts[level]


def normalised(image):
    """From -1 to 1. Tesseract takes black and white from the peaks of the middle row."""
    row = image[len(image) // 2]
    before, here, after = row[:-2], row[1:-1], row[2:]
    darks = here[(here <= before) & (here <= after) & ((here < before) | (here < after))]
    lights = here[(here >= before) & (here >= after) & ((here > before) | (here > after))]
    black, white = percentile(darks if len(darks) else [0], 0.25), percentile(lights if len(lights) else [255], 0.75)
    half = (white - black) / 2 if white > black else 1
    return np.clip((image.astype(np.float32) - black) / half - 1, -1, 1)


def batch_of(images):
    """The images with the rim of noise that Tesseract's convolutions see, and the number of steps in each."""
    steps = [image.shape[1] // POOL for image in images]
    batch = torch.rand(len(images), 1, HEIGHT + 2 * POOL, POOL * (max(steps) + 2)) * 2 - 1
    for slot, image, count in zip(batch.numpy(), images, steps):
        slot[0, POOL:-POOL, POOL:POOL * (count + 1)] = normalised(image)[:, :POOL * count]
    return batch, torch.tensor(steps)


def is_in_line(steps):
    """Steps by lines: false for the padding after a short line."""
    return torch.arange(steps.max())[:, None] < steps


def run_lstm(gates, inputs):
    """`gates` is 4 by outputs by (inputs, outputs and a bias). `inputs` is steps by lines by features."""
    size, rows = gates.shape[1], gates.flatten(0, 1)
    weights = [rows[:, :-size - 1], rows[:, -size - 1:-1], rows[:, -1], torch.zeros(4 * size)]
    state = (torch.zeros(1, inputs.shape[1], size),) * 2
    weights = [each.contiguous() for each in weights]
    return torch.lstm(inputs.contiguous(), state, weights, True, 1, 0.0, torch.is_grad_enabled(), False, False)[0]


def dense(weights, inputs):
    """`weights` is 1 by outputs by (inputs and a bias)."""
    return functional.linear(inputs, weights[0, :, :-1], weights[0, :, -1])


def clipped(values):
    return functional.hardtanh(values, 0, 1)


def in_16_bits():
    """It takes a fifth less time, with the same loss."""
    return torch.autocast("cpu", enabled=torch.ops.mkldnn._is_mkldnn_bf16_supported())


class Network(nn.Module):
    """A front, which describes each step's columns of pixels, and then three LSTMs along the line and the outputs."""

    def __init__(self, model):
        super().__init__()
        stacks = [np.stack(layer.matrices) for layer in model.layers()]
        self.weights = nn.ParameterList(torch.tensor(each[TO_TORCH] if len(each) == 4 else each) for each in stacks)

    def store(self, model):
        for layer, weight in zip(model.layers(), self.weights):
            stack = weight.detach().numpy()
            layer.matrices = list(stack[FROM_TORCH] if len(stack) == 4 else stack)

    def forward(self, batch, steps):
        """Log probabilities, as steps by lines by outputs."""
        *_, first, back, last, softmax = self.weights
        columns = self.front(batch)
        with in_16_bits():
            # Each line is reversed within its own length.
            mirror = (steps - 1 - torch.arange(len(columns))[:, None]) % len(columns), torch.arange(len(steps))
            features = run_lstm(last, run_lstm(back, run_lstm(first, columns)[mirror])[mirror])
        return dense(softmax, features.float()).log_softmax(2)


class PixelNetwork(Network):
    """With Tesseract's own front: filters at every pixel, and an LSTM down each step."""

    def front(self, batch):
        (filters,), down, *_ = self.weights
        kernels = filters[:, :-1].reshape(-1, 1, 3, 3).transpose(2, 3).contiguous(memory_format=torch.channels_last)
        pixels = batch[:, :, POOL - 1:1 - POOL, POOL - 1:1 - POOL]
        edges = functional.conv2d(pixels, kernels).contiguous(memory_format=torch.channels_last)
        # The bias and tanh keep the order of values, so they can come after the pooling, where they cost a ninth.
        pooled = torch.tanh(functional.max_pool2d(edges, POOL).permute(2, 3, 0, 1) + filters[:, -1])
        with in_16_bits():
            return run_lstm(down, pooled.flatten(1, 2))[-1].unflatten(0, pooled.shape[1:3])


class PatchNetwork(Network):
    """With the front of patches.py: filters at every third pixel, and two dense layers for each step."""

    def front(self, batch):
        (filters,), wide, narrow, *_ = self.weights
        # Tesseract lists a window's patches by column and then by row, and a patch's pixels in the same way.
        patches = functional.pixel_unshuffle(batch.transpose(2, 3), POOL).contiguous(memory_format=torch.channels_last)
        kernels = filters[:, :-1].reshape(-1, 3, 3, POOL * POOL).permute(0, 3, 1, 2)
        with in_16_bits():
            shapes = clipped(functional.conv2d(patches, kernels, filters[:, -1])).permute(0, 2, 3, 1).flatten(2)
            return torch.tanh(dense(narrow, clipped(dense(wide, shapes)))).transpose(0, 1)


def network_of(model):
    has_patches = any(layer.kind == "Reconfig" for layer in model.root.children)
    return PatchNetwork(model) if has_patches else PixelNetwork(model)
