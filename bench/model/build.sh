#!/usr/bin/env bash
# Rebuilds models/eng.traineddata.gz on Debian 12, in half an hour to an hour of one core.
# It needs python3-gi-cairo and gir1.2-gtk-3.0, and PYTHON set to a Python with PyTorch 2 and NumPy.
set -euo pipefail
cd "$(dirname "$0")"
. ./unpack.sh
export OMP_NUM_THREADS=1

seed=1 rate=0.004 lines=260000 cooling=0.6
# Training ends the supply of lines by closing its input, so the other two statuses say nothing.
"${PYTHON:-python3}" train.py "$work/root/usr/share/tesseract-ocr/5/tessdata/eng.traineddata" "$work/eng.traineddata" \
  $rate $lines $cooling < <(/usr/bin/python3 render.py "$work" $seed $((2 * lines)) | npx tsx prepare.ts $seed)
gzip -9nc "$work/eng.traineddata" >../../models/eng.traineddata.gz
