# Copy to .github/workflows/web-check.yml, and list your journeys. Each night it says whether the pages that their
# Playwright tests were exported from have changed. It calls no model.
name: web check

on:
  schedule:
    - cron: "41 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    # It has Chrome.
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - journey: steps/add_item.ts
            spec: e2e/add_item.spec.ts
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      # Build your app here.
      - run: npx cuestep export "$JOURNEY" -o "$SPEC" --check --timeout 5m
        env:
          JOURNEY: ${{ matrix.journey }}
          SPEC: ${{ matrix.spec }}
          # Each secret that a journey types, such as:
          # CUESTEP_SECRET_USER_PASSWORD: ${{ secrets.USER_PASSWORD }}
      - run: npx cuestep report runs -o runs/report.html
        if: ${{ failure() }}
      - uses: actions/upload-artifact@v7
        if: ${{ failure() }}
        with:
          name: runs-${{ strategy.job-index }}
          path: runs
          overwrite: true
          if-no-files-found: ignore
