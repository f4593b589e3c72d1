name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  archive:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      # Built on the runner itself, the binary would need a C library that many users lack.
      - run: docker run --rm --volume "$PWD:/cairn" --workdir /cairn rust:1.95-bookworm cargo xtask dist
      - name: Try the archive away from the checkout
        working-directory: ${{ runner.temp }}
        run: |
          tar -xzf "$GITHUB_WORKSPACE"/target/dist/*.tar.gz --strip-components 1
          ./cairn stress --seed 1 --cases 10000
      - run: gh release create "$GITHUB_REF_NAME" target/dist/*.tar.gz --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
