#!/usr/bin/env bash
# Keeps one comment on the pull request. The job's summary has the same text, so this never fails.
set -euo pipefail

issues="repos/$GITHUB_REPOSITORY/issues"
# Only a bot's: anyone can write a comment that starts with the marker.
own='.[] | select(.user.type == "Bot" and (.body | startswith("<!-- lorewright diff -->"))) | .id'

comment() {
  local ids
  ids="$(gh api --paginate "$issues/$PULL_REQUEST/comments" --jq "$own")" || return
  if [ -n "$ids" ]; then
    gh api --silent --method PATCH "$issues/comments/${ids##*$'\n'}" --field "body=@$MARKDOWN_FILE"
  else
    gh api --silent "$issues/$PULL_REQUEST/comments" --field "body=@$MARKDOWN_FILE"
  fi
}

comment || echo "::notice title=lorewright::No comment could be written. See the job's summary."
