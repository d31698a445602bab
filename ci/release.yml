# Copy to .github/workflows/release.yml. A tag builds your app's Linux binary, and publishes it with its checksum:
#   cuestep box install v1.2.0 --github OWNER/NAME --as my-app --wait 20m
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  ASSET: my-app-linux-x64

jobs:
  build:
    runs-on: ubuntu-24.04
    # A binary runs only where glibc is at least as new as where it was built. This image has 2.35, and Cua's 2.35 or 2.36.
    container: buildpack-deps:jammy
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # Put your own build here. It must leave the binary, or a tar or zip archive, at out/$ASSET.
      - run: |
          curl -fsS https://sh.rustup.rs | sh -s -- -y --profile minimal
          ~/.cargo/bin/cargo build --release --locked
          install -D target/release/my-app "out/$ASSET"
      - run: sha256sum -- "$ASSET" >"$ASSET.sha256"
        working-directory: out
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: out
          overwrite: true
          if-no-files-found: error

  # A job of its own, so that the build's dependencies never hold a token that can write.
  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
          path: out
      - run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" out/* --clobber
          else
            gh release create "$GITHUB_REF_NAME" out/* --verify-tag --generate-notes
          fi
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
