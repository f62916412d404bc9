# Globs of the test files, from the folder of lorewright.yaml.
tests: tests/**
# `lorewright ledger` reports a probe that is older than this.
staleAfterDays: 90
