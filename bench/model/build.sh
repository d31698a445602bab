#!/usr/bin/env bash
# Rebuilds models/eng.traineddata.gz on Debian 12, in about an hour of one core.
# It needs python3-gi-cairo and gir1.2-gtk-3.0, and PYTHON set to a Python with PyTorch 2 and NumPy.
set -euo pipefail
cd "$(dirname "$0")"
work=$PWD/../out/model
export OMP_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE=1
# Handing each batch's memory back to the system took a sixth of the time.
export MALLOC_MMAP_THRESHOLD_=1000000000 MALLOC_TRIM_THRESHOLD_=4000000000

# Installing the fonts would change what other programs draw, so the packages are only unpacked.
if [ ! -d "$work/root" ]; then
  mkdir -p "$work/debs"
  (cd "$work/debs" && xargs apt-get download) <packages.txt
  for deb in "$work"/debs/*.deb; do dpkg-deb -x "$deb" "$work/unpacking"; done
  mv "$work/unpacking" "$work/root"
fi

seed=1 rate=0.004 lines=260000 cooling=0.6
# Training ends the supply of lines by closing its input, so the other two statuses say nothing.
"${PYTHON:-python3}" train.py "$work/root/usr/share/tesseract-ocr/5/tessdata/eng.traineddata" "$work/eng.traineddata" \
  $rate $lines $cooling < <(/usr/bin/python3 render.py "$work" $seed $((2 * lines)) | npx tsx prepare.ts $seed)
gzip -9nc "$work/eng.traineddata" >../../models/eng.traineddata.gz
