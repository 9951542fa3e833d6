name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  run:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    # The installers in .ci are for Debian, which has Chromium on both architectures. Ubuntu has it only as a snap.
    container:
      image: node:24-bookworm
      # The tests kill servers, whose children need a process that reaps them.
      options: --init
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # .ci/install-servers gets MongoDB with it.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
