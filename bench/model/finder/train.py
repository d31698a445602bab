"""Trains the line finder on the sheets in WORK: python -m finder.train WORK STEPS OUTPUT."""
import random
import sys
from pathlib import Path

import numpy
import torch
from torch.nn.functional import avg_pool2d, binary_cross_entropy_with_logits, interpolate, pad

from finder.network import EDGE_CONTRAST, HAS_HALVES, Network, contrasts, exported

WORK, STEPS, OUTPUT = Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3])
SIDE, HEIGHT, WIDTH, BATCH = 512, 128, 192, 12
RATE = 0.003
REAL_SHARE = 0.2
# Text that is dropped costs more than an icon that is read.
TEXT_WEIGHT = 1.5
# In the unused byte of a mask, for pixels of a real app whose kind is not known.
UNKNOWN = 7


def prepared(path):
    """A sheet's contrasts, and its pixels' kinds: 0 to pass over, 1 for other edges, 2 for those of text."""
    picture, mask = torch.from_numpy(numpy.fromfile(path, numpy.uint8).reshape(2, SIDE, SIDE, 4)).permute(0, 3, 1, 2)
    contrast = contrasts(picture[None, :3].short())[0].byte()
    is_ink = mask[:3].amax(0) > 24
    # An edge lies on a glyph's pixel, or on the one after it or under it.
    is_text = is_ink | pad(is_ink, (1, -1)) | pad(is_ink, (0, 0, 1, -1))
    is_known = (contrast.amax(0) > EDGE_CONTRAST) & (mask[3] != UNKNOWN)
    return torch.cat([contrast, (is_known * (1 + is_text.byte()))[None]])


def crop_of(sheets):
    while True:
        top, left = random.randrange(SIDE - HEIGHT), random.randrange(SIDE - WIDTH)
        crop = random.choice(sheets)[:, top:top + HEIGHT, left:left + WIDTH]
        if crop[2].count_nonzero() > 200:
            return crop


def share_around(marked, side):
    """The share of marked pixels near each one, in a square of about three times `side`."""
    shares = avg_pool2d(avg_pool2d(marked.float()[:, None], side), 3, 1, 1)
    return interpolate(shares, scale_factor=side)[:, 0]


def loss_of(network, batch):
    with torch.autocast("cpu", torch.bfloat16, enabled=HAS_HALVES):
        scores = network(batch[:, :2].float())
    is_text, is_other = batch[:, 2] == 2, batch[:, 2] == 1
    near = share_around(is_text, 2)
    # A dot or a lone sign has few pixels, and would count for next to nothing beside a paragraph.
    of_text = TEXT_WEIGHT + 3 * (near < 0.3) + 3 * (share_around(is_text, 16) < 0.04)
    weights = is_text * of_text + is_other * (1 + 2.0 * (near > 0))
    return binary_cross_entropy_with_logits(scores.float(), is_text.float(), weights, reduction="sum") / weights.sum()


def main():
    random.seed(1)
    torch.manual_seed(1)
    drawn, real = [[prepared(path) for path in sorted((WORK / name).glob("*.bgrx"))] for name in ["sheets", "real"]]
    network = Network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), RATE, betas=(0.9, 0.98), weight_decay=0.02)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, STEPS, pct_start=0.05, anneal_strategy="linear",
                                                   cycle_momentum=False)
    losses = []
    for step in range(1, STEPS + 1):
        batch = torch.stack([crop_of(real if random.random() < REAL_SHARE else drawn) for _ in range(BATCH)])
        loss = loss_of(network, batch)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 250 == 0 or step == STEPS:
            print(f"step {step}: loss {numpy.mean(losses[-250:]):.4f}", flush=True)
            OUTPUT.write_bytes(exported(network.layers))


main()
