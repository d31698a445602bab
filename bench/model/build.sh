#!/usr/bin/env bash
# Rebuilds models/eng.traineddata.gz on Debian 12, in about two hours of two cores.
# It needs python3-gi-cairo and gir1.2-gtk-3.0, and PYTHON set to a Python with PyTorch 2 and NumPy.
# PERCENT shortens each stage, to try a change.
set -euo pipefail
cd "$(dirname "$0")"
. ./unpack.sh
export OMP_NUM_THREADS=1
python=${PYTHON:-python3} percent=${PERCENT:-100}

# A stage ends its supply by closing its input, so these two statuses say nothing.
lines() {
  /usr/bin/python3 render.py "$work" "$1" 2000000 "${2:-0}" | npx tsx prepare.ts "$1"
}

stock=$work/root/usr/share/tesseract-ocr/5/tessdata/eng.traineddata
"$python" train.py "$stock" "$work/teacher" 0.004 $((4000 * percent)) < <(lines 1)
"$python" patches.py "$work/teacher" "$work/pupil" $((2000 * percent)) < <(lines 2)
"$python" train.py "$work/pupil" "$work/taught" 0.003 $((9000 * percent)) "$work/teacher" < <(lines 3)
"$python" train.py "$work/taught" "$work/finished" 0.001 $((1000 * percent)) "$work/teacher" < <(lines 4 0.6)
"$python" sharpen.py "$work/finished" "$work/eng.traineddata"
gzip -9nc "$work/eng.traineddata" >../../models/eng.traineddata.gz
