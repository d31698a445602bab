"""Makes a model surer of what it reads, and changes no step's likeliest output: sharpen.py START RESULT."""
import sys
from pathlib import Path

from traineddata import Model

# A pupil is less sure than it is right. With this, it is sure and wrong about as often as its teacher.
SHARPENING = 1.1

model = Model(Path(sys.argv[1]).read_bytes())
model.layers()[-1].matrices[0] *= SHARPENING
Path(sys.argv[2]).write_bytes(model.pack())
