# An edit, or a deletion, in one file can break another. So each hook runs once, on every commit,
# and is given no file names.
- id: lorewright-validate
  name: lorewright validate
  description: Check the content of the repository's project, or of each project below its top.
  entry: lorewright validate --search
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: lorewright-fix
  name: lorewright validate --fix
  description: As lorewright-validate, after mending what has one safe mending.
  entry: lorewright validate --search --fix
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: lorewright-prove
  name: lorewright prove
  description: Before a push, show that the content can be played.
  entry: lorewright prove
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
