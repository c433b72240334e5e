name: Release
on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      - if: runner.arch == 'X64'
        run: mvn -B verify
      - if: runner.arch != 'X64'
        run: mvn -B -DskipTests package
      # The names hold the version in pom.xml, so a tag that differs from it fails here.
      - run: src/dist/self-contained "target/nativemem-report-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: actions/upload-artifact@v6
        with:
          name: self-contained-${{ runner.arch }}
          path: target/nativemem-report-*-linux-*.tar.gz
      - if: runner.arch == 'X64'
        uses: actions/upload-artifact@v6
        with:
          name: portable
          path: |
            target/nativemem-report.jar
            target/nativemem-report-*.zip
            target/nativemem-report-*.tar.gz
            !target/nativemem-report-*-linux-*.tar.gz

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          path: release
          merge-multiple: true
      - name: Publish the archives, the jar and their checksums
        working-directory: release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum nativemem-report* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" nativemem-report* SHA256SUMS --verify-tag --notes-file ../CHANGELOG.md
