"""The line finder's network. src/evidence/ocr/layout/network.ts runs the same layers, in the same order."""
import torch
from torch import nn
from torch.nn.functional import max_pool2d, pad, pixel_shuffle, pixel_unshuffle, relu

EDGE_CONTRAST = 22
# Half precision is quicker where the processor has it, and many times slower where it has not.
HAS_HALVES = torch.ops.mkldnn._is_mkldnn_bf16_supported()


def contrasts(pixels):
    """How far each pixel is from the one on its left, and from the one above it, from 0 to 255."""
    across = (pixels[..., :, 1:] - pixels[..., :, :-1]).abs().amax(1)
    down = (pixels[..., 1:, :] - pixels[..., :-1, :]).abs().amax(1)
    return torch.stack([pad(across, (1, 0)), pad(down, (0, 0, 1, 0))], 1)


def around(inputs, outputs):
    return nn.Conv2d(inputs, outputs, 3, padding=1, bias=False)


def coarser(inputs, outputs):
    return nn.Conv2d(inputs, outputs, 2, stride=2, bias=False)


class Finer(nn.Conv2d):
    """Hands each cell's channels down to the four cells in it."""

    def __init__(self, inputs, outputs):
        super().__init__(inputs, outputs, 1, bias=False)

    def forward(self, cells):
        return nn.functional.interpolate(super().forward(cells), scale_factor=2)


class Network(nn.Module):
    """A U-Net over cells of 2, 4, 8 and 16 pixels. A cell with no edge in it is nought, so it need not be computed."""

    def __init__(self):
        super().__init__()
        self.layers = nn.ModuleList([
            around(8, 16),
            coarser(16, 32), around(32, 32),
            coarser(32, 32), around(32, 32),
            coarser(32, 32), around(32, 32), around(32, 32),
            Finer(32, 32), around(32, 32),
            Finer(32, 32), around(32, 32),
            Finer(32, 16), around(16, 16),
            nn.Conv2d(16, 4, 1, bias=False),
        ])
        for layer in self.layers:
            nn.init.normal_(layer.weight, std=layer.weight[0].numel() ** -0.5)

    def forward(self, contrast):
        layers = iter(self.layers)
        cells = pixel_unshuffle(contrast, 2).contiguous(memory_format=torch.channels_last)
        masks = [(cells.amax(1, keepdim=True) > EDGE_CONTRAST).to(torch.bfloat16 if HAS_HALVES else torch.float)]
        for _ in range(3):
            masks.append(max_pool2d(masks[-1], 2))
        # Multiplying by a mask of one channel took a quarter of the time.
        masks = [mask.expand(-1, channels, -1, -1).contiguous(memory_format=torch.channels_last)
                 for mask, channels in zip(masks, [16, 32, 32, 32])]

        def refined(values, level):
            return (values + next(layers)(relu(values))) * masks[level]

        skips = [next(layers)((cells / 255).sqrt() * masks[0][:, :8]) * masks[0]]
        for level in [1, 2, 3]:
            skips.append(refined(next(layers)(relu(skips[-1])), level))
        values = refined(skips[3], 3)
        for level in [2, 1, 0]:
            values = refined(skips[level] + next(layers)(relu(values)) * masks[level], level)
        return pixel_shuffle(next(layers)(relu(values)), 2)[:, 0]


def exported(layers):
    """As floats, with 16 outputs side by side: by block of outputs, then tap, then input."""
    parts = []
    for layer in layers:
        weight = pad(layer.weight.detach().flatten(2), (0, 0, 0, 0, 0, -layer.out_channels % 16))
        parts.append(weight.unflatten(0, (-1, 16)).permute(0, 3, 2, 1).flatten())
    return torch.cat(parts).numpy().astype("<f4").tobytes()
