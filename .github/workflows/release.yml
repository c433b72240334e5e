name: Release
on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - run: mvn -B verify
      - name: Publish the archives, the jar and their checksums
        working-directory: target
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          # The names hold the version in pom.xml, so a tag that differs from it fails here.
          name=nativemem-report-${GITHUB_REF_NAME#v}
          files=("$name.tar.gz" "$name.zip" nativemem-report.jar)
          sha256sum "${files[@]}" > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" "${files[@]}" SHA256SUMS --verify-tag --notes-file ../CHANGELOG.md
