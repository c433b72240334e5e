name: Test
on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        java: [17, 25]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: mvn -B verify
        env:
          NATIVEMEM_REQUIRE_BROWSER: "1"

  action:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - id: compare
        uses: ./
        with:
          baseline: testdata/recordings/service-base-1.jfr.gz
          candidate: testdata/recordings/service-candidate.jfr.gz
          comment: false
      - run: test "$VERDICT" = regression
        env:
          VERDICT: ${{ steps.compare.outputs.verdict }}

  workflows:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: go run github.com/rhysd/actionlint/cmd/actionlint@v1.7.12 .github/workflows/*.yml docs/examples/*.yml
