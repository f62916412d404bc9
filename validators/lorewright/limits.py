"""Limits on input, set well above real use. docs/limits.md lists them for users."""

FILE_BYTES = 16 * 2**20
NESTING = 100
RECORDS_IN_A_DOCUMENT = 200_000
# In one file, counted by their punctuation.
YAML_ENTRIES = 1_500_000
YAML_DOCUMENTS = 200_000
NUMBER_DIGITS = 1_000
ALIAS_VALUES = 1_000_000
ALIAS_CHARACTERS = 64 * 2**20
# Over all files, beyond what each could hold without aliases. Long text counts as several.
PROJECT_ALIAS_VALUES = 2_000_000
CHARACTERS_AS_A_VALUE = 64
GLOB_ALTERNATIVES = 256
GLOB_CHARACTERS = 1_000
# Subschemas that `$ref`, `allOf` and their like may apply to one value.
SCHEMA_BRANCHES = 10_000
SCHEMA_REF_CHAIN = 100
# In one schema, with the files that it refers to.
SCHEMA_MAPS = 20_000
SCHEMA_VALUES = 200_000
SCHEMA_LONG_NUMBERS = 2_000
# What schemas, selectors and patterns may take, beyond the time that each value brings.
SLOW_SECONDS = PATTERN_SECONDS = 1.0
SCHEMA_SECONDS_PER_VALUE = 15e-6
SELECTOR_SECONDS_PER_VALUE = 50e-6
EXPLAINING_SECONDS_PER_VALUE = 200e-6
SECONDS_PER_CHARACTER = 0.1e-6
# What one declared rule may take in a run, and what each record and value of the project adds.
RULE_STEPS = 5_000_000
RULE_STEPS_PER_RECORD = 100
RULE_STEPS_PER_VALUE = 10
PATTERN_STEPS = 20_000
# A key that a pattern of `patternProperties` has to backtrack over.
PATTERN_KEY_CHARACTERS = 1_000
SELECTOR_CHARACTERS = 2_000
FAULTS_IN_A_VALUE = 1_000
# Repeated keys and unknown tags.
PROBLEMS_IN_A_FILE = 10_000
TABLE_ROWS = 2**20
TABLE_COLUMNS = 2**14
# Cells from A1 to the last one in use, over all sheets; and the XML and text that it unpacks to.
WORKBOOK_CELLS = 5_000_000
WORKBOOK_BYTES = 128 * 2**20
PARENTS = 100
# What all the records of a project take from their parents.
INHERITED_VALUES = 20_000_000
# Those of them that are copied: the others are shared with the parent.
INHERITED_COPIES = 4_000_000
INHERITED_CHARACTERS = 256 * 2**20
SORTED_KINDS = 1_000
EXTERNAL_BYTES = 512 * 2**20
