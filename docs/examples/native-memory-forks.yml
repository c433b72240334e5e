# Copy to .github/workflows/ beside native-memory.yml, so that pull requests from forks get a comment.
# This job can write to the repository. Never check out or run the pull request's code in it.
name: Native memory comment
on:
  workflow_run:
    workflows: [Native memory]
    types: [completed]

permissions:
  actions: read
  pull-requests: write

jobs:
  comment:
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      github.event.workflow_run.conclusion != 'cancelled' &&
      github.event.workflow_run.head_repository.full_name != github.repository
    runs-on: ubuntu-latest
    steps:
      # Yours: as in native-memory.yml.
      - uses: OWNER/nativemem-report/action/fork@VERSION
