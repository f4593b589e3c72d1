name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  archive:
    strategy:
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v6
      # Built on the runner itself, the binary would need a C library that many users lack.
      - if: runner.os == 'Linux'
        run: docker run --rm --volume "$PWD:/cairn" --workdir /cairn rust:1.95-bookworm cargo xtask dist
      - if: runner.os != 'Linux'
        run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95 && cargo xtask dist
      - name: Try the archive away from the checkout
        run: |
          away=$(mktemp -d)
          tar -xzf target/dist/*.tar.gz --strip-components 1 -C "$away"
          cd "$away/examples/window"
          ../../cairn new statement.txt
          ../../cairn stress sol.cpp --seed 1 && exit 1
          test -f counterexamples/input/70a6fbb59e7360ad.in
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: target/dist/*.tar.gz

  publish:
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
