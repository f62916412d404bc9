"""Limits on input, set well above real use. docs/limits.md lists them for users."""

FILE_BYTES = 16 * 2**20
NESTING = 100
RECORDS_IN_A_DOCUMENT = 200_000
# In one file, counted by their punctuation.
YAML_ENTRIES = 1_500_000
NUMBER_DIGITS = 1_000
ALIAS_VALUES = 1_000_000
ALIAS_CHARACTERS = 64 * 2**20
GLOB_ALTERNATIVES = 256
GLOB_CHARACTERS = 1_000
# Subschemas that `$ref`, `allOf` and their like may apply to one value.
SCHEMA_BRANCHES = 10_000
SCHEMA_REF_CHAIN = 100
PATTERN_SECONDS = 1.0
TABLE_ROWS = 2**20
TABLE_COLUMNS = 2**14
# Cells from A1 to the last one in use, over all sheets; and the XML and text that it unpacks to.
WORKBOOK_CELLS = 5_000_000
WORKBOOK_BYTES = 128 * 2**20
PARENTS = 100
# What all the records of a project take from their parents.
INHERITED_VALUES = 20_000_000
INHERITED_CHARACTERS = 256 * 2**20
SORTED_KINDS = 1_000
EXTERNAL_BYTES = 512 * 2**20
