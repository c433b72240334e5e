name: nativemem-report
description: Compares native memory before and after a change, and says so on the pull request.
branding:
  icon: activity
  color: blue

inputs:
  baseline:
    description: The baseline's recordings or NMT reports, one path or glob a line. Each file is one run.
    required: true
  candidate:
    description: The candidate's, in the same way.
    required: true
  options:
    description: More arguments for `nativemem-report diff`, one a line, such as `--min-bytes=1m`.
    default: ""
  fail-on-regression:
    description: Whether to fail the job on a regression, or when there can be no verdict. An unreadable input always fails it.
    default: "false"
  comment:
    description: Whether to keep a comment on the pull request up to date.
    default: "true"
  name:
    description: Names the artifact and the comment. Give each use in a workflow its own.
    default: nativemem-report
  github-token:
    description: Needs `pull-requests` write permission to comment.
    default: ${{ github.token }}

outputs:
  verdict:
    description: regression, improvement, no-change or inconclusive.
    value: ${{ steps.compare.outputs.verdict }}
  reports:
    description: The folder that holds comment.md, report.html and report.json.
    value: ${{ steps.compare.outputs.reports }}

# Inputs reach the scripts only as environment variables, so they can never be run as code.
runs:
  using: composite
  steps:
    - id: compare
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/compare"'
      env:
        BASELINE: ${{ inputs.baseline }}
        CANDIDATE: ${{ inputs.candidate }}
        OPTIONS: ${{ inputs.options }}
    - id: upload
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.name }}
        path: ${{ steps.compare.outputs.reports }}
        overwrite: true
    - if: inputs.comment == 'true' && github.event.pull_request.number
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/comment"'
      env:
        GH_TOKEN: ${{ inputs.github-token }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        NAME: ${{ inputs.name }}
        REPORTS: ${{ steps.compare.outputs.reports }}
        ARTIFACT_URL: ${{ steps.upload.outputs.artifact-url }}
    - if: inputs.fail-on-regression == 'true' || steps.compare.outputs.unusable == 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/gate"'
      env:
        VERDICT: ${{ steps.compare.outputs.verdict }}
