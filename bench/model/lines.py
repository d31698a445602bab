"""The lines from prepare.ts, in batches."""
import itertools
import random
import struct
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from network import POOL

# A batch is about this many columns of pixels: some 50 lines.
BATCH_WIDTH = 9000
# Lines are sorted by width in lots of this many, so that little of a batch is padding.
LOT = 3000


def records(stream):
    while head := stream.read(12):
        width, height, length = struct.unpack("<3I", head)
        label = stream.read(length).decode()
        image = np.frombuffer(stream.read(width * height), np.uint8).reshape(height, width)
        if width >= POOL * max(1, len(label)):
            yield image, label


def lots(lines):
    """The next is read while this one is trained on. A pipe holds too few lines to keep their makers busy."""
    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(list, itertools.islice(lines, LOT))
        while lot := coming.result():
            coming = reader.submit(list, itertools.islice(lines, LOT))
            yield lot


def batches(lines, again):
    """Each lot also takes half of the lines that are in `again` by then."""
    for lot in lots(lines):
        random.shuffle(again)
        lot += [again.pop() for _ in range(len(again) // 2)]
        groups = [[]]
        for line in sorted(lot, key=lambda line: line[0].shape[1]):
            if len(groups[-1]) * max(line[0].shape[1], 80) >= BATCH_WIDTH:
                groups.append([])
            groups[-1].append(line)
        random.shuffle(groups)
        yield from groups
