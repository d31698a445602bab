"""Trains a model further on the lines from prepare.ts: train.py START RESULT RATE LINES COOLING < records.

COOLING is the share of the run, at its end, over which the rate falls to nothing.
"""
import itertools
import random
import struct
import sys
import time
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from network import POOL, Network, batch_of
from soap import Soap
from texts import ADDED
from traineddata import Model

# A batch is about this many columns of pixels: some 24 lines.
BATCH_WIDTH = 4500
# Lines are sorted by width in lots of this many, so that little of a batch is padding.
LOT = 3000
WARM_UP_LINES = 1500
# Most lines are soon too easy to teach much. One with more loss than this is likelier to come round again.
HARD_LOSS = 0.15
AGAIN_IF_HARD, AGAIN_IF_EASY = 0.7, 0.2


def records(stream):
    while head := stream.read(12):
        width, height, length = struct.unpack("<3I", head)
        label = stream.read(length).decode()
        image = np.frombuffer(stream.read(width * height), np.uint8).reshape(height, width)
        if width >= POOL * max(1, len(label)):
            yield image, label


def nudged(image):
    """Moved by a pixel or so, which changes what the pooling sees."""
    image = np.pad(image, ((0, 0), (random.randint(0, 1), random.randint(0, 1))), constant_values=255)
    return np.roll(image, random.randint(-int(image[0].min() > 250), int(image[-1].min() > 250)), axis=0)


def batches(lines, again):
    while lot := list(itertools.islice(lines, LOT)):
        random.shuffle(again)
        lot += [again.pop() for _ in range(len(again) // 2)]
        groups = [[]]
        for line in sorted(lot, key=lambda line: line[0].shape[1]):
            if len(groups[-1]) * max(line[0].shape[1], 80) >= BATCH_WIDTH:
                groups.append([])
            groups[-1].append(line)
        random.shuffle(groups)
        yield from groups


def best_path(outputs, blank):
    return [code for code, _ in itertools.groupby(outputs) if code != blank]


def main(start, result, rate, total, cooling):
    random.seed(1)
    torch.manual_seed(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    model = Model(start.read_bytes())
    for character, like in ADDED.items():
        if character not in model.code_of():
            model.add(character, like)
    network, codes = Network(model), model.code_of()
    # The layers' weights differ in size by forty times, so each moves in proportion to its own.
    optimisers = [(Soap(weight), weight.std().item()) for weight in network.weights]
    seen, usual_norm, tally, again = 0, None, np.zeros(3), []
    for batch in batches(records(sys.stdin.buffer), again):
        images, steps = batch_of([image for image, _ in batch])
        labels = [[codes[character] for character in label] for _, label in batch]
        outputs = network(images, steps)
        targets, lengths = torch.tensor(sum(labels, []), dtype=torch.long), torch.tensor(list(map(len, labels)))
        losses = functional.ctc_loss(outputs, targets, steps, lengths, model.blank, "none", zero_infinity=True)
        for (image, label), loss in zip(batch, losses.tolist()):
            if random.random() < (AGAIN_IF_HARD if loss > HARD_LOSS else AGAIN_IF_EASY):
                again.append((nudged(image), label))
        loss = losses.sum()
        network.zero_grad()
        loss.backward()
        norm = torch.nn.utils.clip_grad_norm_(network.parameters(), 1.5 * (usual_norm or 1e9)).item()
        usual_norm = 0.98 * usual_norm + 0.02 * min(norm, 2 * usual_norm) if usual_norm else norm
        seen = min(total, seen + len(batch))
        for optimiser, size in optimisers:
            optimiser.step(rate * size * min(1, seen / WARM_UP_LINES, (1 - seen / total) / cooling))

        paths = zip(outputs.argmax(2).T.tolist(), steps.tolist(), labels)
        tally += len(batch), loss.item(), sum(best_path(path[:end], model.blank) != own for path, end, own in paths)
        if tally[0] >= LOT or seen == total:
            loss, wrong = tally[1:] / tally[0]
            print(f"{seen} lines, {time.process_time():.0f} s: loss {loss:.3f}, {wrong:.1%} wrong", flush=True)
            tally[:] = 0
            network.store(model)
            result.write_bytes(model.pack())
        if seen == total:
            return
    sys.exit(f"The lines ran out after {seen} of {total}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]), int(sys.argv[4]), float(sys.argv[5]))
