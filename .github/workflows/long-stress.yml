name: Long stress

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  stress:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      # With no --seed, each run picks a fresh one and prints it.
      - run: cargo xtask stress --time 1200
      - run: cargo xtask stress pebble --max-size 2000 --time 600
      - run: cargo test --locked --test cli -- --ignored nightly
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: counterexamples
          path: counterexamples
