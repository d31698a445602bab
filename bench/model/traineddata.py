"""Reads and writes Tesseract's .traineddata files, as far as an 8-bit LSTM model needs."""
import io
import struct
from dataclasses import dataclass, field

import numpy as np

LSTM, UNICHARSET, RECODER, VERSION = 17, 21, 22, 23
PART_COUNT = 24
CONTAINERS = {"Series", "Parallel", "RTLReversed", "TTBReversed", "XYTranspose"}
SETTING_BYTES = {"Input": 20, "Convolve": 8, "Maxpool": 8, "Reconfig": 8, "LSTM": 4, "SummLSTM": 4}
MATRIX_COUNTS = {"Tanh": 1, "LinLogistic": 1, "Softmax": 1, "LSTM": 4, "SummLSTM": 4}
HAS_LEARNING_RATES = 64


def read_parts(data):
    """The file's parts, by their number."""
    (count,) = struct.unpack_from("<i", data)
    starts = [(at, start) for at, start in enumerate(struct.unpack_from(f"<{count}q", data, 4)) if start >= 0]
    ends = [start for _, start in starts[1:]] + [len(data)]
    return {at: data[start:end] for (at, start), end in zip(starts, ends)}


def write_parts(parts):
    starts, body = [], b""
    for at in range(PART_COUNT):
        starts.append(4 + 8 * PART_COUNT + len(body) if at in parts else -1)
        body += parts.get(at, b"")
    return struct.pack(f"<i{PART_COUNT}q", PART_COUNT, *starts) + body


@dataclass
class Layer:
    kind: str
    flags: int
    inputs: int
    outputs: int
    name: str
    settings: bytes = b""
    children: list = field(default_factory=list)
    # One row for each output, with the bias last.
    matrices: list = field(default_factory=list)

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()


def take(stream, form):
    return struct.unpack("<" + form, stream.read(struct.calcsize("<" + form)))


def read_text(stream):
    return stream.read(*take(stream, "I")).decode()


def pack_text(text):
    return struct.pack("<I", len(text.encode())) + text.encode()


def read_matrix(stream):
    _, rows, columns, _ = take(stream, "Biib")
    levels = np.frombuffer(stream.read(rows * columns), np.int8).reshape(rows, columns)
    scales = np.frombuffer(stream.read(8 * take(stream, "I")[0]), "<f8")
    return (levels * scales[:rows, None]).astype(np.float32)


def pack_matrix(matrix):
    eight_bit_with_double_scales = 129
    scales = np.maximum(np.abs(matrix).max(axis=1), 1e-9).astype("<f8") / 127
    levels = np.rint(matrix / scales[:, None]).astype(np.int8)
    head = struct.pack("<Biib", eight_bit_with_double_scales, *matrix.shape, 0)
    return head + levels.tobytes() + struct.pack("<I", len(scales)) + scales.tobytes()


def read_layer(stream):
    take(stream, "b")
    kind = read_text(stream)
    _, _, flags, inputs, outputs, _ = take(stream, "bbiiii")
    layer = Layer(kind, flags, inputs, outputs, read_text(stream), stream.read(SETTING_BYTES.get(kind, 0)))
    layer.matrices = [read_matrix(stream) for _ in range(MATRIX_COUNTS.get(kind, 0))]
    if kind in CONTAINERS:
        layer.children = [read_layer(stream) for _ in range(*take(stream, "I"))]
        if flags & HAS_LEARNING_RATES:
            stream.read(4 * take(stream, "I")[0])
    return layer


def pack_layer(layer):
    weights = sum(matrix.size for each in layer.walk() for matrix in each.matrices)
    sizes = struct.pack("<bbiiii", 0, 0, layer.flags & ~HAS_LEARNING_RATES, layer.inputs, layer.outputs, weights)
    data = b"\0" + pack_text(layer.kind) + sizes + pack_text(layer.name) + layer.settings
    if layer.kind in CONTAINERS:
        data += struct.pack("<I", len(layer.children))
    return data + b"".join(map(pack_layer, layer.children)) + b"".join(map(pack_matrix, layer.matrices))


class Model:
    """A network and its characters. Tesseract's word lists are left out."""

    def __init__(self, data):
        parts = read_parts(data)
        stream = io.BytesIO(parts[LSTM])
        self.root = read_layer(stream)
        self.footer = stream.read()
        (self.blank,) = struct.unpack_from("<i", self.footer, len(self.footer) - 16)
        self.entries = parts[UNICHARSET].decode().splitlines()[1:]
        self.codes = [code for _, _, code in struct.iter_unpack("<bii", parts[RECODER][4:])]

    def layers(self):
        """Those that have weights, from input to output."""
        return [layer for layer in self.root.walk() if layer.matrices]

    def code_of(self):
        """Each character's output."""
        named = {entry.split(" ")[0]: code for entry, code in zip(self.entries, self.codes)}
        return {" ": 0, **{text: code for text, code in named.items() if len(text) == 1}}

    def add(self, character, like):
        """A new output, which starts as a less likely copy of another character's."""
        entry = next(entry for entry in self.entries if entry.startswith(like + " "))
        _, properties, metrics, script, _, direction, *_ = entry.split(" ")
        own = len(self.entries)
        self.entries.append(f"{character} {properties} {metrics} {script} {own} {direction} {own} {character}")
        softmax = self.layers()[-1]
        row = softmax.matrices[0][self.code_of()[like]].copy()
        row[-1] -= 2
        self.codes.append(softmax.outputs)
        softmax.matrices[0] = np.vstack([softmax.matrices[0], row])
        self.root.outputs = softmax.outputs = softmax.outputs + 1

    def pack(self):
        recoder = b"".join(struct.pack("<bii", 1, 1, code) for code in self.codes)
        return write_parts({
            LSTM: pack_layer(self.root) + self.footer,
            UNICHARSET: "\n".join([str(len(self.entries)), *self.entries, ""]).encode(),
            RECODER: struct.pack("<I", len(self.codes)) + recoder,
            VERSION: b"4.00.00alpha:eng:tessdata_fast, changed by cuestep for screen text",
        })
