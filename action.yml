name: nativemem-report
description: Compares native memory before and after a change, and says so on the pull request.
branding:
  icon: activity
  color: blue

inputs:
  command:
    description: >-
      A bash command that does a fixed amount of work, such as `mvn -B test`. A push records it and
      keeps the profile. A pull request records it and compares. Give this, or `baseline` and `candidate`.
    default: ""
  runs:
    description: How many times `command` is recorded on each side.
    default: "1"
  interval:
    description: Record `command` with one sample per this many bytes, such as 106033, and not every call.
    default: ""
  baseline:
    description: The baseline's recordings, saved profiles or NMT reports, one path or glob a line.
    default: ""
  candidate:
    description: The candidate's, in the same way.
    default: ""
  options:
    description: More arguments for `nativemem-report diff`, one a line, such as `--min-bytes=1m`.
    default: ""
  fail-on-regression:
    description: Whether to fail the job on a regression, or when there can be no verdict. An unreadable input or a failed command always fails it.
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
    description: regression, improvement, no-change or inconclusive. Empty where `command` was only recorded.
    value: ${{ steps.compare.outputs.verdict }}
  reports:
    description: The folder that holds comment.md, report.html and report.json.
    value: ${{ steps.compare.outputs.reports }}

# Inputs reach the scripts only as environment variables, so none but `command` is ever run as code.
runs:
  using: composite
  steps:
    - id: plan
      if: inputs.command != ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/plan"'
      env:
        COMMAND: ${{ inputs.command }}
        RUNS: ${{ inputs.runs }}
        INTERVAL: ${{ inputs.interval }}
        OPTIONS: ${{ inputs.options }}
        BASELINE: ${{ inputs.baseline }}
        CANDIDATE: ${{ inputs.candidate }}
    - if: inputs.command != ''
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.plan.outputs.key }}
        path: ${{ steps.plan.outputs.profiles }}/baseline
    - id: record
      if: inputs.command != ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/record"'
      env:
        COMMAND: ${{ inputs.command }}
        RUNS: ${{ inputs.runs }}
        INTERVAL: ${{ inputs.interval }}
        OPTIONS: ${{ inputs.options }}
        PROFILES: ${{ steps.plan.outputs.profiles }}
        PARENT: ${{ steps.plan.outputs.parent }}
    - if: steps.record.outputs.new-baseline == 'true'
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.plan.outputs.key }}
        path: ${{ steps.plan.outputs.profiles }}/baseline
    - id: compare
      if: inputs.command == '' || steps.plan.outputs.parent != ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/compare"'
      env:
        BASELINE: ${{ inputs.baseline }}
        CANDIDATE: ${{ inputs.candidate }}
        PROFILES: ${{ steps.plan.outputs.profiles }}
        OPTIONS: ${{ inputs.options }}
    - id: upload
      if: steps.compare.outputs.reports != ''
      uses: actions/upload-artifact@v6
      with:
        name: ${{ inputs.name }}
        path: ${{ steps.compare.outputs.reports }}
        overwrite: true
    - if: steps.compare.outputs.reports != '' && inputs.comment == 'true' && github.event.pull_request.number
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/comment"'
      env:
        GH_TOKEN: ${{ inputs.github-token }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        NAME: ${{ inputs.name }}
        REPORTS: ${{ steps.compare.outputs.reports }}
        ARTIFACT_URL: ${{ steps.upload.outputs.artifact-url }}
    - if: steps.compare.outputs.reports != '' && (inputs.fail-on-regression == 'true' || steps.compare.outputs.unusable == 'true')
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/gate"'
      env:
        VERDICT: ${{ steps.compare.outputs.verdict }}
