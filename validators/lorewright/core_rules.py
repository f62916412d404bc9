"""The rules that the pipeline's own stages report, with their explanations."""

from lorewright import limits
from lorewright.pack import Example, Rule

_PROJECT = """\
version: 1
kinds:
  unit:
    files: units/*.{yaml,json}
    records: $.units[*]
    id: id
    schema:
      type: object
      additionalProperties: false
      properties:
        id: {type: string}
        hp: {type: number}
        flies: {type: boolean}
        summons: {type: string, x-ref: unit}
"""
_UNITS = """\
units:
  - id: rat
    hp: 3
  - id: witch
    flies: false
    summons: rat
"""
_GIVEN = {
    "lorewright.yaml": _PROJECT,
    "units/cave.yaml": _UNITS,
    "units/sky.json": '{"units": [{"id": "bat", "hp": 2}]}',
    "units/swamp.yaml": "units:\n  - id: toad\n",
}


def _in(file: str, failing: str, passing: str) -> Example:
    return Example(file, failing, passing, _GIVEN)


def _in_units(failing: str, passing: str) -> Example:
    return _in("units/cave.yaml", failing, passing)


def _with_items(extension: str, text: str, setting: str = "id: name") -> dict[str, str]:
    kind = f"  item:\n    files: items.{extension}\n    {setting}\n"
    return {**_GIVEN, "lorewright.yaml": _PROJECT + kind, f"items.{extension}": f"{text}\n"}


_RAT = "  - id: rat\n    hp: 3"
_FILES = "files: units/*.{yaml,json}"

CORE_RULES = (
    Rule(
        "yaml-syntax",
        "error",
        """A file that is not valid YAML 1.2.

        The usual causes are a tab, a line that is indented wrongly, and text that holds `: `
        or starts with a special character. Nothing in the file is checked until it parses, and
        references to what it may define are let be.""",
        _in_units("  - id: rat\n   hp: 3", _RAT),
        adjustable=False,
    ),
    Rule(
        "json-syntax",
        "error",
        """A file that is not valid JSON.

        Keys and text need double quotes, and entries need commas between them. Comments and a
        comma after the last entry are allowed, unless the kind has `format: strict-json`.""",
        _in("units/sky.json", '{"id": "bat" "hp": 2}', '{"id": "bat", "hp": 2}'),
        adjustable=False,
    ),
    Rule(
        "toml-syntax",
        "error",
        """A file that is not valid TOML 1.0.

        The usual cause is text with no quotes around it.""",
        Example("items.toml", "name = Rope", 'name = "Rope"', _with_items("toml", 'name = "Rope"')),
        adjustable=False,
    ),
    Rule(
        "table-syntax",
        "error",
        """A row or a cell of a table that cannot be read, or could be read in two ways.

        It may be a quote that is never closed, a row with more cells than the header, a column
        with no name, a cell such as `#REF!`, a row of types or totals, a gap in a list, or a
        number such as `1.250` where nothing shows which mark starts a fraction. The hint names
        the setting that settles it.""",
        Example(
            "items.csv",
            "Rope, long,3",
            '"Rope, long",3',
            _with_items("csv", 'name,price\n"Rope, long",3\nLamp,5'),
        ),
        adjustable=False,
    ),
    Rule(
        "unreadable-file",
        "error",
        """A claimed file that cannot be read as text in a known format.

        It may be binary, in an encoding that cannot be told, a damaged workbook, a link that
        leads outside the project, or named so that its format cannot be told.""",
        Example(
            "lorewright.yaml",
            "files: units/*",
            _FILES,
            {**_GIVEN, "units/cave.png": "not text"},
        ),
        adjustable=False,
    ),
    Rule(
        "unsupported-value",
        "error",
        """A value that JSON cannot hold.

        The bundle is JSON, which has no `.nan` or `.inf`, no list or map as a key, and no value
        that contains itself.""",
        _in_units("hp: .inf", "hp: 3"),
        adjustable=False,
    ),
    Rule(
        "limit",
        "error",
        f"""Input that is past a limit of size, nesting or time.

        A file may have {limits.FILE_BYTES >> 20} MiB and {limits.NESTING} levels of nesting, and
        its aliases may expand to {limits.ALIAS_VALUES:,} values. Past those, it is refused before
        it can exhaust memory. A schema, a selector or a pattern that takes far longer than its
        values need is stopped, and so is a declared rule that takes millions of steps.""",
        _in_units("hp: " + "[" * limits.NESTING + "3" + "]" * limits.NESTING, "hp: 3"),
        adjustable=False,
    ),
    Rule(
        "duplicate-key",
        "error",
        """A map that has the same key twice.

        Most parsers keep the last value and drop the first without a word. If the diagnostic is
        waived, so does this one.""",
        _in_units(f"{_RAT}\n    hp: 5", _RAT),
    ),
    Rule(
        "unknown-tag",
        "error",
        """A YAML tag that is not one of the standard ones, in a kind with no `tagField`.

        A tag such as `!Flying` would not survive in JSON. Give the kind a `tagField`, the field
        that a tag becomes. Text that starts with `!` needs quotes.""",
        _in_units("  - !Small {id: rat, hp: 3}", _RAT),
    ),
    Rule(
        "schema",
        "error",
        """A record that does not fit its schema.

        This covers unknown and missing fields, values of the wrong type, and values out of range.
        It catches YAML's traps too: `no` is text, and not a boolean; `1.10` is a number, and not
        text. Other rules skip the record until it fits, so waiving this leaves it unchecked. For
        a pack's records it cannot be waived or lowered, since the game relies on their shape.""",
        _in_units("flies: no", "flies: false"),
    ),
    Rule(
        "duplicate-id",
        "error",
        """Two records of one kind with the same id.

        A reference could mean either. Ids are case-sensitive, and `1` and `"1"` are one id. If
        the diagnostic is waived, the bundle holds the first.""",
        _in_units(f"{_RAT}\n  - id: rat\n    hp: 5", _RAT),
    ),
    Rule(
        "unknown-reference",
        "error",
        """A reference that names no record, no part of its own record, or no asset file.

        The game would look it up and find nothing. Ids that the game's code defines belong in
        their kind's `builtin` list. An abstract record can only be a parent. An asset's path must
        match in letter case, on every system.""",
        _in_units("summons: rta", "summons: rat"),
    ),
    Rule(
        "unknown-kind",
        "error",
        """A record whose `kindFrom` field is missing, or names no kind.

        Each value of the field makes a kind, unless it is rare and spelt nearly like another.
        The record would be checked by no schema, and the game would not find it. If the value is
        meant, give it an entry under `kinds`.""",
        Example(
            "items.yaml",
            "{type: tol, id: saw}",
            "{type: tool, id: saw}",
            _with_items(
                "yaml",
                "- {type: tool, id: axe}\n- {type: tool, id: pick}\n- {type: tool, id: saw}",
                "id: id\n    kindFrom: type",
            ),
        ),
        adjustable=False,
    ),
    Rule(
        "inheritance-cycle",
        "error",
        """A record that inherits from itself, directly or through others.

        There is no first record to start the merge from. Move what they share into a parent of
        them all.""",
        Example(
            "items.yaml",
            "{id: blade, parent: sword}",
            "{id: blade}",
            _with_items(
                "yaml", "- {id: blade}\n- {id: sword, parent: blade}", "id: id\n    inherit: parent"
            ),
        ),
        adjustable=False,
    ),
    Rule(
        "unchecked-reference",
        "warning",
        """An entry of `refs` that checks nothing where it was meant to.

        Its selector matches nothing, and is spelt nearly like a field that the records have, or
        stops one level short of it, or names a field that the schema or the table's header rules
        out. Or, in a kind with no schema, it matches a map or a list where an id should be.""",
        _in("lorewright.yaml", "id: id\n    refs: {$.sumons: unit}", "id: id"),
    ),
    Rule(
        "misspelt-keyword",
        "warning",
        """A word in a schema that is nearly a keyword of JSON Schema.

        A validator passes over a word that it does not know, so the check that was meant is never
        made. If the word is your own, start it with `x-`.""",
        _in("lorewright.yaml", "hp: {tpye: number}", "hp: {type: number}"),
    ),
    Rule(
        "idle-setting",
        "warning",
        """A part of `inherit` that does nothing, where the records show that it was meant to.

        The parent field, the abstract mark or a path of `merge` is nearly one that the records
        have, or no item of a list has the field that it is merged `by`. The bundle would hold
        other records than their author meant.""",
        Example(
            "lorewright.yaml",
            "inherit: parnet",
            "inherit: parent",
            _with_items(
                "yaml", "- {id: blade}\n- {id: sword, parent: blade}", "id: id\n    inherit: parent"
            ),
        ),
    ),
    Rule(
        "unclaimed-file",
        "warning",
        """A file in a content folder that no kind claims.

        It is neither checked nor built, which is seldom what its author meant. Rename or move
        it, or list it under `ignore`. Pictures, sounds, code and Markdown are not reported.
        A folder there that is passed over, since it looks like another project, a bundle, a site or
        a virtual environment, is reported too.""",
        _in("lorewright.yaml", "files: units/*.yaml", _FILES),
    ),
    Rule(
        "unclaimed-record",
        "warning",
        """A part of a claimed file that looks like records, but that no `records` selector matches.

        It is neither checked nor built. A section that holds only anchors is not reported.""",
        _in("units/swamp.yaml", "untis:\n  - id: toad", "units:\n  - id: toad"),
    ),
    Rule(
        "empty-file",
        "warning",
        """A claimed file that holds no records.

        A failed save or merge can leave one behind.""",
        _in("units/swamp.yaml", "# units:\n#   - id: toad", "units:\n  - id: toad"),
    ),
    Rule(
        "empty-kind",
        "warning",
        """A kind in the project file whose `files` match nothing, or name a missing folder.

        The glob is probably misspelt.""",
        _in("lorewright.yaml", "kinds:\n  item: {files: itmes/*.yaml}", "kinds:"),
    ),
    Rule(
        "empty-project",
        "error",
        """A project that matches no file at all.

        A run that checked nothing must not pass.""",
        _in("lorewright.yaml", "files: unit/*.{yaml,json}", _FILES),
        adjustable=False,
    ),
    Rule(
        "invalid-waiver",
        "warning",
        """A `# lorewright:` comment that is malformed, gives no reason, or names no known rule.

        It waives nothing. The form is `# lorewright: allow RULE -- reason`.""",
        Example(
            "units/swamp.yaml",
            "# lorewright: allow unknown-reference\n- {id: toad, summons: fly}",
            "# lorewright: allow unknown-reference -- flies ship later\n- {id: toad, summons: fly}",
            {
                **_GIVEN,
                "units/swamp.yaml": "units:\n"
                "# lorewright: allow unknown-reference -- flies ship later\n"
                "- {id: toad, summons: fly}\n",
            },
        ),
    ),
    Rule(
        "unused-waiver",
        "warning",
        """A waiver that waives nothing.

        Left in place, it would hide the next real fault there.""",
        _in_units(
            "summons: rat  # lorewright: allow unknown-reference -- no rat yet", "summons: rat"
        ),
    ),
    Rule(
        "unused-baseline",
        "warning",
        """An entry of the baseline whose diagnostic is gone.

        Left in place, it would hide that fault if it came back. `validate --prune-baseline` drops
        such entries, and never adds one.""",
        Example(
            "units/cave.yaml",
            "summons: rat",
            "summons: imp",
            {
                **_GIVEN,
                "units/cave.yaml": _UNITS.replace("summons: rat", "summons: imp"),
                ".lorewright-baseline.yaml": "version: 1\ndiagnostics:\n"
                "- {rule: unknown-reference, record: 'unit:witch', at: summons,"
                " message: unknown unit `imp`}\n",
            },
        ),
    ),
    Rule(
        "project-file",
        "error",
        """A mistake in `lorewright.yaml`, or in a schema that it names.

        Nothing else is checked, and the exit status is 2.""",
        _in("lorewright.yaml", "recrods: $.units[*]", "records: $.units[*]"),
        adjustable=False,
    ),
)
