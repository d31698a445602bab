# Copy to .github/workflows/scheduled.yml. Each night it installs the latest release on the box, and runs the journeys.
# It needs the variables BOX_HOST (user@host) and BOX_KNOWN_HOSTS (from ssh-keyscan), and the secret BOX_SSH_KEY.
name: scheduled journeys

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
    inputs:
      tag:
        description: The release to test
        default: latest

permissions:
  contents: read

# The box has one screen.
concurrency: box

jobs:
  journeys:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      CUESTEP_BOX_HOST: ${{ vars.BOX_HOST }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      # For a host that only your tailnet reaches, join it here with tailscale/github-action.
      - name: Set up ssh
        run: |
          : "${CUESTEP_BOX_HOST:?Set the variable BOX_HOST.}"
          umask 077
          mkdir -p ~/.ssh
          printf '%s\n' "$KEY" >~/.ssh/box
          printf '%s\n' "$KNOWN_HOSTS" >>~/.ssh/known_hosts
          printf 'IdentityFile ~/.ssh/box\nBatchMode yes\n' >>~/.ssh/config
        env:
          KEY: ${{ secrets.BOX_SSH_KEY }}
          KNOWN_HOSTS: ${{ vars.BOX_KNOWN_HOSTS }}
      - run: npx cuestep box install --github "$GITHUB_REPOSITORY" --as my-app -- "$TAG"
        env:
          TAG: ${{ inputs.tag || 'latest' }}
          GH_TOKEN: ${{ github.token }}
      - run: npx cuestep box run steps --timeout 5m
      - run: npx cuestep report runs -o runs/report.html
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: runs
          path: runs
          overwrite: true
          if-no-files-found: ignore
