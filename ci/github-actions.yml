# Copy to .github/workflows/journeys.yml, and put your app's build where the comment says.
name: journeys

on: [pull_request]

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          cache: npm
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends xvfb openbox dbus at-spi2-core fonts-dejavu-core
      - name: Let Electron and Chromium start their sandbox
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm ci
      # Build your app here.
      # With lockfiles from a model, add --frozen: no key is needed, and no model is called.
      - run: npx cuestep run steps --shard "$SHARD" --timeout 5m
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: runs-${{ matrix.shard }}
          path: runs
          overwrite: true
          if-no-files-found: ignore

  # Make this the required check. It is red if any run is, or if a shard's logs never came.
  merge:
    needs: shard
    if: ${{ always() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - uses: actions/download-artifact@v8
        with:
          pattern: runs-*
          path: runs
      - run: npx cuestep report runs --check -o junit.xml
      - if: ${{ !cancelled() }}
        run: npx cuestep report runs -o report.html
      - if: ${{ needs.shard.result != 'success' }}
        run: echo "A shard did not succeed." && exit 1
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report
          path: |
            report.html
            junit.xml
          overwrite: true
