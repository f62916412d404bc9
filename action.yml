name: lorewright
description: Check game content, annotate the pull request, and say what the change means.
branding: {icon: book-open, color: purple}

inputs:
  path:
    description: The project's folder, from the top of the workspace.
    default: .
  base:
    description: >-
      The revision to compare with. By default a pull request's target branch, and none on other
      events. It needs a checkout with `fetch-depth: 0`.
    default: ""
  strict:
    description: Fail on warnings, and on `unknown` claims and balance checks.
    default: "false"
  diff:
    description: Put what the change means in the job's summary, where there is a base.
    default: "true"
  strict-diff:
    description: Fail when the change weakens or changes a check, or brings any new diagnostic.
    default: "false"
  prove:
    description: Run `prove`. With a base, only on what the change can affect.
    default: "false"
  simulate:
    description: Run `simulate --check`. With a base, only on what the change can affect.
    default: "false"
  comment:
    description: >-
      Also keep one comment on the pull request. It needs `pull-requests: write`, which a fork's
      pull request does not have.
    default: "false"
  token:
    description: The token for the comment.
    default: ${{ github.token }}
  sarif-file:
    description: Also write the diagnostics to this file, as SARIF.
    default: ""
  junit-file:
    description: Also write the diagnostics to this file, as JUnit XML.
    default: ""
  plugins:
    description: Plugin files, one a line. They are code, and are run.
    default: ""
  packages:
    description: More packages to install, such as packs, one a line.
    default: ""
  python-version:
    description: The Python that runs lorewright. The job's own is left as it is.
    default: "3.12"

outputs:
  markdown-file:
    description: The file that holds what the change means, or nothing if it was not compared.
    value: ${{ steps.gate.outputs.markdown-file }}

# Inputs reach the scripts only through the environment, so none is ever read as shell code.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - id: install
      name: Install lorewright
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        INPUT_PACKAGES: ${{ inputs.packages }}
      run: bash "$GITHUB_ACTION_PATH/.github/action/install.sh"

    - id: gate
      name: Check the content
      shell: bash
      env:
        LOREWRIGHT: ${{ steps.install.outputs.command }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_DIFF: ${{ inputs.diff }}
        INPUT_STRICT_DIFF: ${{ inputs.strict-diff }}
        INPUT_PROVE: ${{ inputs.prove }}
        INPUT_SIMULATE: ${{ inputs.simulate }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_JUNIT_FILE: ${{ inputs.junit-file }}
        INPUT_PLUGINS: ${{ inputs.plugins }}
      run: bash "$GITHUB_ACTION_PATH/.github/action/gate.sh"

    - name: Comment on the pull request
      if: >-
        !cancelled() && inputs.comment == 'true' && github.event.pull_request.number
        && steps.gate.outputs.markdown-file
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        MARKDOWN_FILE: ${{ steps.gate.outputs.markdown-file }}
      run: bash "$GITHUB_ACTION_PATH/.github/action/comment.sh"
