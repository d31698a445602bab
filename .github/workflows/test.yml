name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    # Debian, because Ubuntu's Chromium is a snap, which cannot use the private home.
    container:
      image: node:${{ matrix.node }}-bookworm
      options: --init --shm-size 1g
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        node: ["20.19", "22", "24", "26"]
    steps:
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory "$PWD"
      - run: scripts/demo
      - run: scripts/test

  # What needs no private desktop.
  other-systems:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm ci
      - run: node bin/cuestep.js doctor
      - run: node bin/cuestep.js lint steps
      - run: node bin/cuestep.js run steps/web --strict
      - if: runner.os == 'Windows'
        run: node bin/cuestep.js run test/e2e/native/notepad.feature --native
      - run: node bin/cuestep.js report runs -o report.html

  workflows:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: go run github.com/rhysd/actionlint/cmd/actionlint@v1.7.7 .github/workflows/test.yml ci/github-actions.yml ci/release.yml ci/scheduled.yml ci/web-check.yml
      - run: docker compose --file box/compose.yaml config --quiet
