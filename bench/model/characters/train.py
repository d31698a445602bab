"""Trains the network on the records of prepare.ts: python -m characters.train RECORDS STEPS OUTPUT."""
import sys
from pathlib import Path

import numpy
import torch
from torch.nn.functional import cross_entropy

from characters.network import Network
from finder.network import HAS_HALVES, exported

RECORDS, STEPS, OUTPUT = Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3])
SIDE, HEAD, BATCH = 32, 3, 128
RATE = 0.003
# These are not learnt from, and show whether the network has only learnt the others by heart.
KEPT_BACK = 8000


def scores_of(network, records):
    # Toolkits blend a stroke's soft edge in different ways.
    gamma = torch.empty(len(records), 1, 1).uniform_(0.7, 1.4) if network.training else 1
    portraits = 255 * (records[:, HEAD:].unflatten(1, (SIDE, SIDE)) / 255) ** gamma
    with torch.autocast("cpu", torch.bfloat16, enabled=HAS_HALVES):
        return network(portraits, records[:, 1:HEAD].float()).float()


def main():
    torch.manual_seed(1)
    records = torch.from_numpy(numpy.fromfile(RECORDS, numpy.uint8).reshape(-1, HEAD + SIDE * SIDE))
    kept, learnt = records[:KEPT_BACK], records[KEPT_BACK:]
    network = Network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), RATE, betas=(0.9, 0.98), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, STEPS, pct_start=0.05, anneal_strategy="linear",
                                                   cycle_momentum=False)
    losses = []
    for step in range(1, STEPS + 1):
        batch = learnt[torch.randint(len(learnt), (BATCH,))]
        loss = cross_entropy(scores_of(network.train(), batch), batch[:, 0].long())
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 2000 == 0 or step == STEPS:
            with torch.no_grad():
                unseen = cross_entropy(scores_of(network.eval(), kept), kept[:, 0].long())
            print(f"step {step}: loss {numpy.mean(losses[-500:]):.3f}, and {unseen:.3f} on those kept back", flush=True)
    OUTPUT.write_bytes(exported(network.layers))


main()
