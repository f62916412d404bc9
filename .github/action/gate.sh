#!/usr/bin/env bash
# Runs every check that the inputs ask for, and ends with the worst of their statuses.
set -euo pipefail
export PYTHONUTF8=1

for name in INPUT_STRICT INPUT_DIFF INPUT_STRICT_DIFF INPUT_PROVE INPUT_SIMULATE; do
  # A slip such as `yes` must not turn a check off without a word.
  if [ "${!name}" != true ] && [ "${!name}" != false ]; then
    echo "::error title=lorewright::The input $(tr 'A-Z_' 'a-z-' <<< "${name#INPUT_}") must be true or false."
    exit 2
  fi
done

project=()
while read -r line; do
  [ -z "$line" ] || project+=("--plugin=$line")
done <<< "$INPUT_PLUGINS"
project+=(-- "$INPUT_PATH")

base="${INPUT_BASE:-${GITHUB_BASE_REF:+origin/$GITHUB_BASE_REF}}"
since="${base:+--base=$base}"
strict="" strict_diff=""
[ "$INPUT_STRICT" = false ] || strict=--strict
[ "$INPUT_STRICT_DIFF" = false ] || strict_diff=--strict

worst=0
run() {
  local status=0
  "$LOREWRIGHT" "$@" "${project[@]}" || status=$?
  [ "$status" -le "$worst" ] || worst=$status
}

scratch="$(mktemp -d "$RUNNER_TEMP/lorewright.XXXXXX")"
report() {
  [ -n "$2" ] || return 0
  run validate --format "$1" ${strict:+"$strict"} > "$scratch/report"
  # Moved into place, so that a link of that name is replaced and not written through.
  mkdir -p -- "$(dirname -- "$2")"
  rm -f -- "$2"
  mv -- "$scratch/report" "$2"
}

run validate --format github ${strict:+"$strict"} 2> "$scratch/notes"

# The rest of the log quotes content, which the runner must not take for its own commands.
pause="$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')"
echo "::stop-commands::$pause"
trap 'echo "::$pause::"' EXIT
exec 2>&1
cat "$scratch/notes"

report sarif "$INPUT_SARIF_FILE"
report junit "$INPUT_JUNIT_FILE"
if [ "$INPUT_DIFF" = true ] && [ -n "$base" ]; then
  run diff "$since" --format markdown ${strict_diff:+"$strict_diff"} > "$scratch/diff.md"
  if [ -s "$scratch/diff.md" ]; then
    tee -a "$GITHUB_STEP_SUMMARY" < "$scratch/diff.md"
    echo "markdown-file=$scratch/diff.md" >> "$GITHUB_OUTPUT"
  fi
fi
if [ "$INPUT_PROVE" = true ]; then
  run prove ${since:+"$since"} ${strict:+"$strict"}
fi
if [ "$INPUT_SIMULATE" = true ]; then
  run simulate --check ${since:+"$since"} ${strict:+"$strict"}
fi
exit "$worst"
