"""Gives a model a quicker front, which learns to give what the old one did: patches.py START RESULT LINES < records.

Tesseract's own front runs a filter at every pixel and an LSTM down every step, and takes half of a line's time.
"""
import struct
import sys
from pathlib import Path

import numpy as np
import torch

from lines import batches, records
from network import HEIGHT, POOL, PatchNetwork, PixelNetwork, batch_of, dense, is_in_line, set_up
from soap import Soap, share_of_rate
from traineddata import Layer, Model

# The outputs of the three layers: for each patch, and then twice for each step.
FILTERS, WIDE, NARROW = 48, 192, 96
RATE = 0.003


def gathering(kind, inputs, outputs, across, down):
    return Layer(kind, 0, inputs, outputs, kind, struct.pack("<2i", across, down))


def weighing(kind, inputs, outputs, gain, bias):
    """Each row sums to nothing, so that a white page starts no output off at its limit."""
    weights = np.random.randn(outputs, inputs) * gain / np.sqrt(inputs)
    matrix = np.hstack([weights - weights.mean(1, keepdims=True), np.full((outputs, 1), bias)])
    return Layer(kind, 0, inputs, outputs, kind, matrices=[matrix.astype(np.float32)])


def new_front():
    patch, rows = POOL * POOL, HEIGHT // POOL
    return [
        gathering("Reconfig", 1, patch, POOL, POOL),
        gathering("Convolve", patch, 9 * patch, 1, 1),
        weighing("LinLogistic", 9 * patch, FILTERS, 0.4, 0.1),
        gathering("Reconfig", FILTERS, rows * FILTERS, 1, rows),
        weighing("LinLogistic", rows * FILTERS, WIDE, 1, 0.2),
        weighing("Tanh", WIDE, NARROW, 1, 0),
    ]


def fold_into(lstm, adapter):
    """Makes the LSTM take the inputs of a linear layer, in place of its outputs."""
    for at, gate in enumerate(lstm.matrices):
        folded = gate[:, :lstm.inputs] @ adapter
        lstm.matrices[at] = np.hstack([folded[:, :-1], gate[:, lstm.inputs:-1], gate[:, -1:] + folded[:, -1:]])
    lstm.inputs = adapter.shape[1] - 1
    lstm.settings = struct.pack("<i", lstm.inputs + lstm.outputs)


def main(start, result, total):
    set_up()
    model = Model(start.read_bytes())
    old = PixelNetwork(model)
    source, _filters, _pooling, _down, lstm, *rest = model.root.children
    model.root.children = [source, *new_front(), lstm, *rest]
    new = PatchNetwork(model)
    adapter = torch.nn.Parameter(0.05 * torch.randn(1, lstm.inputs, NARROW + 1))
    optimisers = [Soap(weight) for weight in [*new.weights[:3], adapter]]
    seen = 0
    for batch in batches(records(sys.stdin.buffer), []):
        images, steps = batch_of([image for image, _ in batch])
        with torch.no_grad():
            wanted = old.front(images).float()
        loss = (dense(adapter, new.front(images).float()) - wanted).square().sum(2)[is_in_line(steps)].mean()
        new.zero_grad()
        adapter.grad = None
        loss.backward()
        seen = min(total, seen + len(batch))
        for optimiser in optimisers:
            optimiser.step(RATE * share_of_rate(seen, total))
        if seen == total:
            print(f"The new front's squared error for a step: {loss.item():.3f}")
            new.store(model)
            fold_into(lstm, adapter[0].detach().numpy())
            result.write_bytes(model.pack())
            return
    sys.exit(f"The lines ran out after {seen} of {total}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
