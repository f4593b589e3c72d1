name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  archive:
    # The binary needs a C library at least as new as this image's.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo xtask dist
      - name: Try the archive away from the checkout
        working-directory: ${{ runner.temp }}
        run: |
          tar -xzf "$GITHUB_WORKSPACE"/target/dist/*.tar.gz --strip-components 1
          ./cairn stress --seed 1 --cases 10000
      - run: gh release create "$GITHUB_REF_NAME" target/dist/*.tar.gz --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
