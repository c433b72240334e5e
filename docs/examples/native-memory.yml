# Copy to .github/workflows/, and change the lines marked "yours".
name: Native memory
on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read
  pull-requests: write

jobs:
  compare:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          # The merge commit and its first parent.
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 21

      # Yours: the repository that holds this action, and a release tag or commit.
      - uses: OWNER/nativemem-report@VERSION
        with:
          # Yours: a command that does a fixed amount of work and exits.
          command: mvn -B test
          fail-on-regression: true
