"""The least that a checker can do: parse with yaml-rs, and check with jsonschema-rs."""

import json
import sys
from pathlib import Path

import jsonschema_rs
import yaml_rs

root = Path(sys.argv[1])
validator = jsonschema_rs.validator_for(json.loads((root / "spell.schema.json").read_bytes()))
invalid = 0
for path in (root / "spells").iterdir():
    for record in yaml_rs.loads(path.read_text(encoding="utf-8"), parse_datetime=False):
        invalid += not validator.is_valid(record)
sys.exit(invalid > 0)
