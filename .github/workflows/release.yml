# Builds a binary for each platform when a version is tagged, and drafts a release of them.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - run: cargo +stable install --locked --path . --target "$TARGET" --root dist
      - run: .ci/try-binary dist/bin/watchbill
      - name: Pack it
        run: |
          name="watchbill-$GITHUB_REF_NAME-$TARGET"
          mkdir "$name" archives
          cp -r dist/bin/watchbill* README.md CHANGELOG.md LICENSE-* docs "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "archives/$name.zip" "$name"
          else
            tar czf "archives/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: archives

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum watchbill-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --title "$GITHUB_REF_NAME" --notes "See CHANGELOG.md." watchbill-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
