#!/usr/bin/env bash
# Installs the Action's own copy of lorewright, away from the workspace.
set -euo pipefail

home="$(mktemp -d "$RUNNER_TEMP/lorewright.XXXXXX")"
# -I keeps a pull request's `venv.py` or `pip/` from being imported in place of the real one.
"$PYTHON" -I -m venv "$home"
bin="$home/bin"
[ -d "$bin" ] || bin="$home/Scripts"

packages=("$GITHUB_ACTION_PATH")
while read -r line; do
  [ -z "$line" ] || packages+=("$line")
done <<< "${INPUT_PACKAGES:-}"
"$bin/python" -I -m pip install --quiet --disable-pip-version-check -- "${packages[@]}"
echo "command=$bin/lorewright" >> "$GITHUB_OUTPUT"
