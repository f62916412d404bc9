"""The ledger pack's template, as a project for tests to spoil."""

from lorewright.packs.ledger import PACK
from lorewright.project.starting import template_files

REQUIREMENTS = "content/ledger/requirements.yaml"
FINDINGS = "content/ledger/findings.yaml"
PROBES = "content/ledger/probes.yaml"
SETTINGS = "content/ledger/settings.yaml"
GUIDE = "content/knowledge/lamp.md"
TESTS = "tests/test_lamp.py"


def started(folder):
    return folder.write_all(template_files(PACK))


def probe(name="a", **changes):
    """As an item of `probes.yaml`."""
    fields = {"date": "2026-03-01", "target": "a build", "result": "passed"}
    fields |= {"requirements": "[LAMP-3]", **changes}
    return f"- id: {name}\n" + "".join(f"  {key}: {value}\n" for key, value in fields.items())
