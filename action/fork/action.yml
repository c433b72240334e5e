name: nativemem-report for forks
description: In a workflow_run job, posts the report of a pull request whose own token could not.

inputs:
  name:
    description: The `name` that the comparing action was given.
    default: nativemem-report
  github-token:
    description: Needs `actions` read and `pull-requests` write permission.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/comment"'
      env:
        GH_TOKEN: ${{ inputs.github-token }}
        NAME: ${{ inputs.name }}
        RUN_ID: ${{ github.event.workflow_run.id }}
        RUN_URL: ${{ github.event.workflow_run.html_url }}
        HEAD_OWNER: ${{ github.event.workflow_run.head_repository.owner.login }}
        HEAD_BRANCH: ${{ github.event.workflow_run.head_branch }}
        HEAD_SHA: ${{ github.event.workflow_run.head_sha }}
