#!/usr/bin/env bash
# Rebuilds models/finder.bin and models/convolve.wasm on Debian 12, in about 45 minutes of two cores.
# A processor with no bfloat16 takes over twice as long.
# It needs wabt, what ../build.sh needs, and the apps of bench/apps/list.ts.
set -euo pipefail
cd "$(dirname "$0")/.."
. ./unpack.sh
models=../../models

wat2wasm $models/convolve.wat -o $models/convolve.wasm
/usr/bin/python3 -m finder.draw "$work" 1 1600 &
drawing=$!
npx tsx finder/real-sheets.ts "$work"
wait "$drawing"
"${PYTHON:-python3}" -m finder.train "$work" 30000 "$work/finder.bin"
cp "$work/finder.bin" $models/
