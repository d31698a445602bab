"""The network for lone characters. src/evidence/ocr/characters/network.ts runs the same layers, in the same order."""
import math

import torch
from torch import nn
from torch.nn.functional import pixel_unshuffle, relu

from finder.network import around, coarser

OUTPUTS = 112
LARGE = 48


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.ModuleList([
            around(7, 16),
            coarser(16, 32), around(32, 32),
            coarser(32, 48), around(48, 48),
            coarser(48, 64),
            coarser(64, 128),
            nn.Conv2d(128, OUTPUTS, 1, bias=False),
        ])
        for layer in self.layers:
            nn.init.normal_(layer.weight, std=1.2 * layer.weight[0].numel() ** -0.5)

    def forward(self, portraits, sizes):
        layers = iter(self.layers)
        cells = pixel_unshuffle(portraits[:, None] / 255, 2)
        facts = torch.cat([torch.ones(len(sizes), 1), sizes.clamp(max=LARGE).log() / math.log(LARGE)], 1)
        cells = torch.cat([cells, facts[:, :, None, None].expand(-1, -1, *cells.shape[2:])], 1)
        values = next(layers)(cells.contiguous(memory_format=torch.channels_last))
        for level in [1, 2, 3, 4]:
            values = next(layers)(relu(values))
            if level <= 2:
                values = values + next(layers)(relu(values))
        return next(layers)(relu(values)).flatten(1)
