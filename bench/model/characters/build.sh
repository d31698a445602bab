#!/usr/bin/env bash
# Rebuilds models/characters.bin on Debian 12, in about 20 minutes. It needs what ../build.sh needs.
set -euo pipefail
cd "$(dirname "$0")/.."
. ./unpack.sh

/usr/bin/python3 -m characters.draw "$work" 1 8000 | npx tsx characters/prepare.ts >"$work/characters.records"
"${PYTHON:-python3}" -m characters.train "$work/characters.records" 30000 ../../models/characters.bin
