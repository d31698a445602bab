"""Trains a model further on the lines from prepare.ts: train.py START RESULT RATE LINES [TEACHER] < records.

With a teacher, the model also learns that one's chances, on the lines that it reads well.
"""
import itertools
import random
import sys
import time
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from lines import LOT, batches, records
from network import batch_of, is_in_line, network_of, set_up
from soap import Soap, share_of_rate
from texts import ADDED
from traineddata import Model

# Most lines are soon too easy to teach much. One with more loss than this is likelier to come round again.
HARD_LOSS = 0.15
AGAIN_IF_HARD, AGAIN_IF_EASY = 0.7, 0.2
# The teacher's weight against the label's, the most loss with which it reads a line well, and how far its chances are
# flattened, so that the unlikely characters teach too.
TEACHER_WEIGHT, TEACHER_LOSS, TEMPERATURE = 0.3, 1, 2


def nudged(image):
    """Moved by a pixel or so, which changes what each step sees."""
    image = np.pad(image, ((0, 0), (random.randint(0, 1), random.randint(0, 1))), constant_values=255)
    return np.roll(image, random.randint(-int(image[0].min() > 250), int(image[-1].min() > 250)), axis=0)


def best_path(outputs, blank):
    return [code for code, _ in itertools.groupby(outputs) if code != blank]


def losses_of(outputs, steps, labels, blank):
    targets, lengths = torch.tensor(sum(labels, []), dtype=torch.long), torch.tensor(list(map(len, labels)))
    return functional.ctc_loss(outputs, targets, steps, lengths, blank, "none", zero_infinity=True)


def divergence(outputs, taught):
    """For each step of each line."""
    own, wanted = ((each / TEMPERATURE).log_softmax(2) for each in (outputs, taught))
    return (wanted.exp() * (wanted - own)).sum(2)


def main(start, result, rate, total, teacher_file):
    set_up()
    model = Model(start.read_bytes())
    for character, like in ADDED.items():
        if character not in model.code_of():
            model.add(character, like)
    network, codes = network_of(model), model.code_of()
    teacher = teacher_file and network_of(Model(Path(teacher_file).read_bytes())).requires_grad_(False)
    # The layers' weights differ in size by forty times, so each moves in proportion to its own.
    optimisers = [(Soap(weight), weight.std().item()) for weight in network.weights]
    seen, usual_norm, tally, again = 0, None, np.zeros(3), []
    for batch in batches(records(sys.stdin.buffer), again):
        images, steps = batch_of([image for image, _ in batch])
        labels = [[codes[character] for character in label] for _, label in batch]
        outputs = network(images, steps)
        losses = losses_of(outputs, steps, labels, model.blank)
        for (image, label), loss in zip(batch, losses.tolist()):
            if random.random() < (AGAIN_IF_HARD if loss > HARD_LOSS else AGAIN_IF_EASY):
                again.append((nudged(image), label))
        loss = losses.sum()
        if teacher:
            taught = teacher(images, steps)
            counts = is_in_line(steps) & (losses_of(taught, steps, labels, model.blank) < TEACHER_LOSS)
            loss = loss + TEACHER_WEIGHT * (divergence(outputs, taught) * counts).sum()
        network.zero_grad()
        loss.backward()
        norm = torch.nn.utils.clip_grad_norm_(network.parameters(), 1.5 * (usual_norm or 1e9)).item()
        usual_norm = 0.98 * usual_norm + 0.02 * min(norm, 2 * usual_norm) if usual_norm else norm
        seen = min(total, seen + len(batch))
        for optimiser, size in optimisers:
            optimiser.step(rate * size * share_of_rate(seen, total))

        paths = zip(outputs.argmax(2).T.tolist(), steps.tolist(), labels)
        wrong = sum(best_path(path[:end], model.blank) != own for path, end, own in paths)
        tally += len(batch), losses.sum().item(), wrong
        if tally[0] >= 10 * LOT or seen == total:
            loss, wrong = tally[1:] / tally[0]
            print(f"{seen} lines, {time.process_time():.0f} s: loss {loss:.3f}, {wrong:.1%} wrong", flush=True)
            tally[:] = 0
            network.store(model)
            result.write_bytes(model.pack())
        if seen == total:
            return
    sys.exit(f"The lines ran out after {seen} of {total}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]), int(sys.argv[4]), next(iter(sys.argv[5:]), None))
