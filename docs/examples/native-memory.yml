# Copy to .github/workflows/, and change the two lines marked "yours".
name: Native memory
on: pull_request

permissions:
  contents: read
  pull-requests: write

jobs:
  compare:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          path: candidate
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: baseline
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 21

      - name: Fetch async-profiler
        run: |
          mvn -q -B dependency:copy -Dartifact=tools.profiler:async-profiler:4.6 -DoutputDirectory=.
          jar xf async-profiler-4.6.jar linux-x64/libasyncProfiler.so

      - name: Record both commits, three times each
        run: |
          agent=-agentpath:$PWD/linux-x64/libasyncProfiler.so=start,nativemem
          for side in baseline candidate; do
            mvn -q -B -f "$side" -DskipTests package
            for run in 1 2 3; do
              # Yours: a command that does a fixed amount of work and exits.
              java "$agent,file=$side-$run.jfr" -jar "$side/target/workload.jar"
            done
          done

      # Yours: the repository that holds this action, and a release tag or commit.
      - uses: OWNER/nativemem-report@v0.1.0
        with:
          baseline: baseline-*.jfr
          candidate: candidate-*.jfr
          fail-on-regression: true
