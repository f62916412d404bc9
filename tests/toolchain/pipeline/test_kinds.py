import pytest

from lorewright.pipeline.run import run_project


def kind(units, settings):
    return units.append("lorewright.yaml", "".join(f"    {line}\n" for line in settings))


@pytest.mark.parametrize(
    ("settings", "text", "ids"),
    [
        ([], "hp: 1", ["a"]),
        (["records: $.*"], "rat: {hp: 1}\n2: {hp: 2}", ["rat", "2"]),
        (["id: id"], "id: rat\n---\n- id: 2\n- id: Rat\n---\n", ["rat", "2", "Rat"]),
        (["id: [zone, n]"], "- {zone: cave, n: 1}\n- {zone: cave, n: 2}", ["cave/1", "cave/2"]),
        (["id: id", "records: $.units"], "units: [id: rat, id: bat]", ["rat", "bat"]),
        (["id: false"], "- hp: 1\n- hp: 1", [None, None]),
        (["id: id", "records: $.units[*]"], "version: 3\nunits: [id: rat]", ["rat"]),
        (["id: id", "records: $.units[*]"], "base: &b {hp: 1}\nunits: [{<<: *b, id: x}]", ["x"]),
    ],
)
def test_records_and_their_ids(units, settings, text, ids):
    run = run_project(kind(units, settings).write("units/a.yaml", text).root)
    assert not run.report.diagnostics
    assert [record.id for record in run.content.records("unit")] == ids


@pytest.mark.parametrize(
    ("settings", "text", "rule", "phrase"),
    [
        (["id: id"], "- id: 1\n- id: »'1'", "duplicate-id", "twice"),
        ([], "»- hp: 1\n- hp: 2\n- hp: 3", "duplicate-id", "`id` field"),
        (["id: id", "builtin: [rat]"], "id: »rat", "duplicate-id", "built in"),
        (["id: id"], "- »hp: 1", "schema", "no `id`"),
        (["id: id"], "- id: »1.5", "schema", "whole number"),
        (["id: id"], "- »rat", "schema", "map"),
        (["id: id", "schema: {required: [id]}"], "- »hp: 1", "schema", "`id`"),
        (["records: $.units.*"], "units: {a: {}}\n»items: [id: axe]", "unclaimed-record", "items"),
        (["id: id", "records: $[?@.hp]"], "- {id: a, hp: 1}\n- »id: b", "unclaimed-record", ""),
        (["records: $.units[*]"], "»hp: 1", "unclaimed-record", "document"),
        (["records: $.all.*", "header: [team]"], "»teem: red\nall: {a: {}}", "schema", "`team`"),
        (["id: id"], "- id: a\n  hp: 1\n  »id: b\n  hp: 2", "duplicate-key", "`- `"),
        ([], "»# nothing yet\n", "empty-file", "no records"),
    ],
)
def test_faults_in_finding_records(units, settings, text, rule, phrase):
    kind(units, settings).write("units/a.yaml", text).expect_one(rule, phrase)


def test_what_lies_beside_the_content(folder):
    settings = (
        "version: 1\nignore: units/old\nkinds:\n  unit: {files: units/*.yaml, exclude: '**/x*'}"
    )
    quiet = [
        "README.md",
        "rat.png",
        ".rat.yaml.swp",
        "rat.yaml~",
        "~$rat.yaml",
        "old/a.yaml",
        "x.yaml",
    ]
    folder.write_all({f"units/{name}": "[" for name in quiet})
    folder.write_all({"lorewright.yaml": settings, "units/rat.yaml": "hp: 1", "package.json": "{"})
    folder.write_all({f"units/{name}": "»" for name in ("bat.yml", "cat.YAML", "deep/a.yaml")})
    folder.expect(*["unclaimed-file"] * 3)


def test_a_wide_glob_skips_the_project_file_its_schemas_and_its_output(folder):
    settings = "version: 1\nkinds:\n  unit: {files: '**/*.{yaml,json}', schema: unit.json}"
    folder.write_all({"lorewright.yaml": settings, "unit.json": "{}", "rat.yaml": "hp: 1"})
    assert folder.run("build").returncode == folder.run("build", "--out", "out").returncode == 0
    assert run_project(folder.root).report.files == 1


FOREIGN = [
    ["lorewright.yaml"],
    [".lorewright-site.json"],
    ["manifest.json", "kinds/a.json"],
    ["pyvenv.cfg", "bin/python"],
]


@pytest.mark.parametrize("markers", FOREIGN)
def test_a_folder_that_is_passed_over_among_content_is_reported(units, markers):
    units.edit("lorewright.yaml", "units/*", "units/**/*.yaml").write("units/a.yaml", "hp: 1")
    units.write_all({f"units/old/x/{name}": "[" for name in [*markers, "b.yaml"]})
    (found,) = units.check()
    assert (found.rule, found.location.file) == ("unclaimed-file", "units/old/x")
    assert markers[0] in found.message
    settings = units.read("lorewright.yaml")
    for glob in ("units/old/x", "units/old", "units/*/x/**", "**/x", "units/old/x/*", "units/x"):
        units.write("lorewright.yaml", f"{settings}ignore: '{glob}'\n")
        assert bool(units.rules()) == (glob == "units/x")


@pytest.mark.parametrize("markers", FOREIGN)
def test_beside_the_project_file_it_is_quiet_unless_its_marker_is_empty(units, markers):
    units.edit("lorewright.yaml", "units/*", "'**/*.yaml'").write("units/a.yaml", "hp: 1")
    assert not units.write_all({f"x/{name}": "[" for name in [*markers, "b.yaml"]}).rules()
    assert "yaml-syntax" in units.write(f"x/{markers[0]}", "").rules()


def test_data_is_content_whatever_its_name_starts_with(units):
    units.edit("lorewright.yaml", "units/*", "units/a.yaml").write("units/a.yaml", "hp: 1")
    units.write_all({"units/LICENSE-MIT": "", "units/NOTICE.txt": ""})
    units.write_all({f"units/{name}": "»" for name in ("notices.yaml", "license-to-kill.csv")})
    units.expect("unclaimed-file", "unclaimed-file")


def test_own_kinds_are_also_looked_for_in_the_content_folder(folder):
    settings = "version: 1\ncontent: data\nkinds:\n  unit: {files: units/*.yaml, schema: unit.json}"
    folder.write_all({"lorewright.yaml": settings, "data/unit.json": '{"required": ["hp"]}'})
    folder.write("data/units/rat.yaml", "»name: Rat").expect_one("schema", "`hp`")


def test_one_misspelt_folder_among_several_globs_is_reported(units):
    units.edit("lorewright.yaml", "units/*", "[units/*.yaml, units/*.yml, »bosess/*.yaml]")
    units.write("units/a.yaml", "hp: 1").write("bosses/b.yaml", "[").expect_one("empty-kind")
    assert "no kind claims bosses/b.yaml" in units.run("validate", "bosses/b.yaml").stderr


def test_links_within_the_project_are_followed_once(units):
    units.edit("lorewright.yaml", "units/*", "units/**/*.yaml")
    units.write("units/a.yaml", "hp: 1").write("real/b.yaml", "[")
    (units.root / "units/more").symlink_to("../real")
    (units.root / "units/loop").symlink_to(".")
    assert [each.location.file for each in units.check()] == ["units/more/b.yaml"]


def test_a_link_to_the_outside_is_not_read(units, tmp_path):
    (tmp_path / "secret.yaml").write_text("password: [")
    units.write("units/a.yaml", "hp: 1")
    (units.root / "units/b.yaml").symlink_to(tmp_path / "secret.yaml")
    (units.root / "units/c.yaml").symlink_to("a.yaml")
    (found,) = units.check()
    assert (found.location.file, found.location.source_line) == ("units/b.yaml", None)
    assert "outside" in found.message


UNIT = "version: 1\nkinds:\n  unit:\n    files: units/*\n"


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("»", "empty"),
        ("»[a]", "must be a map"),
        ("»packs: [cards]", "`version`"),
        ("version: »2", "newer"),
        ("version: 1\n»knids: {}", "did you mean `kinds`"),
        ("version: 1\npacks: [»chess]", "unknown pack"),
        ("version: 1\ncontent: »../elsewhere", "outside"),
        ("version: 1\ncontent: »unit", "did you mean `units`"),
        ("version: 1\nkinds: {»../x: {files: a}}", "name"),
        ("version: 1\nkinds: {»unit: {id: id}}", "no `files`"),
        ("version: 1\nkinds: {unit: {files: »/units/*}}", "outside"),
        (UNIT + "  »Unit: {files: a}", "only in case"),
        (UNIT + "    records: »units", "did you mean `$.units`"),
        (UNIT + "    schema: »gone.json", "no schema file"),
        (UNIT + "    refs: {$.a: »unti}", "did you mean `unit`"),
        (UNIT + "    refs: {$.a: {asset: »sounds}}", "`{}`"),
        (UNIT + "    refs: {$.a: {to: unit, pattern: »(}}", "regular expression"),
        (UNIT + "    id: false\n    refs: {$.a: »unit}", "no ids"),
        (UNIT + "severity: {»shcema: warning}", "did you mean `schema`"),
        (UNIT + "severity: {schema: »warn}", "did you mean `warning`"),
        (UNIT + "severity: {»yaml-syntax: 'off'}", "always an error"),
        (UNIT + "waivers: [»{rule: schema, record: a}]", "`reason`"),
        (UNIT + "waivers: [»{rule: schema, reason: why}]", "`record`"),
        (UNIT + "rules: {»schema: {kind: unit, message: m, count: 1}}", "already"),
        (UNIT + "rules: {mine: »{message: m, count: 1}}", "which records"),
    ],
)
def test_a_wrong_project_file_is_reported_at_its_line(folder, text, phrase):
    folder.write("units/a.yaml", "hp: 1").write("lorewright.yaml", text)
    folder.expect_one("project-file", phrase)


def test_a_packs_kind_can_be_moved_and_tightened(content):
    (content.root / "content/decks").rename(content.root / "content/starters")
    settings = "kinds:\n  deck: {files: starters/*.yaml, schema: {required: [extra]}}\n"
    content.append("lorewright.yaml", settings)
    content.edit("content/starters/starter.yaml", "name: What", "»name: What")
    content.expect_one("schema", "`extra`")


def test_real_data_with_its_own_schemas(samples, folder):
    for path in (samples / "swarm").rglob("*.*"):
        folder.write(path.relative_to(samples / "swarm").as_posix(), path.read_bytes())
    settings = """\
version: 1
kinds:
  terrain: {files: terrains.yaml, id: name, schema: schema/terrain.json, builtin: [blank]}
  entity:
    files: entities.yaml
    id: name
    schema: schema/entity.json
    refs: {$.yields: entity, $.combustion.product: entity, $.biomes: terrain}
  recipe:
    files: recipes.yaml
    id: false
    schema: schema/recipe.json
    refs: {"$['in', 'out', 'required'][*][1]": entity}
"""
    (found,) = folder.write("lorewright.yaml", settings).check()
    assert (found.message, found.location.line) == ("unknown terrain `clay`", 345)
