# shellcheck shell=bash
# Sourced by the build scripts, in this folder. Sets `work`, and puts the fonts, icons and words in it.
work=$PWD/../out/model
export PYTHONDONTWRITEBYTECODE=1
# Handing each batch's memory back to the system took a sixth of the time.
export MALLOC_MMAP_THRESHOLD_=1000000000 MALLOC_TRIM_THRESHOLD_=4000000000

# Installing the fonts would change what other programs draw, so the packages are only unpacked.
if [ ! -d "$work/root" ]; then
  mkdir -p "$work/debs"
  (cd "$work/debs" && xargs apt-get download) <packages.txt
  for deb in "$work"/debs/*.deb; do dpkg-deb -x "$deb" "$work/unpacking"; done
  mv "$work/unpacking" "$work/root"
fi
