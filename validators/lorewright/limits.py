"""Limits on input, set well above real use. docs/limits.md lists them for users."""

FILE_BYTES = 16 * 2**20
NESTING = 100
RECORDS_IN_A_DOCUMENT = 200_000
NUMBER_DIGITS = 1_000
ALIAS_VALUES = 1_000_000
ALIAS_CHARACTERS = 64 * 2**20
GLOB_ALTERNATIVES = 256
# Subschemas that `$ref`, `allOf` and their like may apply to one value.
SCHEMA_BRANCHES = 10_000
SCHEMA_REF_CHAIN = 100
PATTERN_SECONDS = 1.0
