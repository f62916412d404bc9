import codecs
import json

import pytest

from lorewright.pipeline.fix import apply_fixes

PACKS = ["cards"]
FILE = "content/worlds/questions/cards/more.yaml"
IDLE = "{kind: None}"
FOUR = ["onDraw", "onPartialClear", "onCleared", "onDiscarded"]
HEAD = "worldId: questions\ncards:\n  Extra:"
BLOCK = "\n    kind: world\n    cost: 2\n    discardable: true"
HOOKS = "".join(f"\n    {hook}: {IDLE}" for hook in FOUR)
FLOW = "kind: world, cost: 2, discardable: true" + "".join(f", {hook}: {IDLE}" for hook in FOUR)
ADDED = f"\n    onEndOfTurn: {IDLE}"

# What --fix must insert is between ⟦ and ⟧.
CASES = [
    f"{HEAD}{BLOCK}{HOOKS}⟦{ADDED}⟧\n",
    f"{HEAD}{BLOCK}{HOOKS}⟦{ADDED}⟧",
    f"{HEAD}{BLOCK}{HOOKS}  # é 😀 ⟦{ADDED}⟧\n\n    # Below.\n    flavor: 'x'   \n",
    f"{HEAD}{BLOCK}⟦{HOOKS}{ADDED}⟧\n\n# The end.\n",
    f"{HEAD}{BLOCK}⟦{HOOKS}{ADDED}⟧\n    flavor: |\n      # text",
    f"{HEAD}{BLOCK}⟦{HOOKS}{ADDED}⟧\n    flavor: |+\n      text\n\n",
    f"{HEAD}{BLOCK}{HOOKS.removesuffix(' ' + IDLE)}\n      kind: Sequence\n      steps:\n"
    f"      - kind: None⟦{ADDED}⟧\n      # A comment.\n",
    f"{HEAD} {{{FLOW}⟦, onEndOfTurn: {IDLE}⟧, }}  # flow\n",
    f"anchors: &base {{{FLOW}}}\n{HEAD}\n    <<: *base⟦{ADDED}⟧\n",
    f"{HEAD} &same {{{FLOW}⟦, onEndOfTurn: {IDLE}⟧}}\n  Twin: *same\n",
]


def before_and_after(case):
    start, rest = case.split("⟦")
    inserted, end = rest.split("⟧")
    return start + end, start + inserted + end


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize(
    ("mark", "encoding", "newline"),
    [(b"", "utf-8", "\n"), (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n")],
)
def test_only_the_missing_hooks_are_inserted(content, case, mark, encoding, newline):
    before, after = (
        mark + t.replace("\n", newline).encode(encoding) for t in before_and_after(case)
    )
    content.write(FILE, before)
    (content.root / FILE).chmod(0o640)
    expected = content.snapshot() | {FILE: after}
    assert apply_fixes(content.check())
    assert content.snapshot() == expected
    assert (content.root / FILE).stat().st_mode & 0o777 == 0o640
    assert "five-hooks" not in content.rules()


def test_json_stays_json(content):
    card = {"kind": "world", "cost": 2, "discardable": True}
    name = FILE.replace(".yaml", ".json")
    content.write(name, json.dumps({"worldId": "questions", "cards": {"Extra": card}}, indent=2))
    apply_fixes(content.check())
    assert json.loads(content.read(name))["cards"]["Extra"] == card | {
        hook: {"kind": "None"} for hook in (*FOUR, "onEndOfTurn")
    }


def test_a_file_that_was_saved_meanwhile_is_left_alone(content):
    content.write(FILE, HEAD + BLOCK)
    diagnostics = content.check()
    content.append(FILE, "\n    flavor: newer")
    assert apply_fixes(diagnostics) == 0
    assert content.read(FILE).endswith("newer")


def test_the_command_mends_and_then_reports_what_is_left(content):
    name = "content/shared/cards.yaml"
    original = content.read(name)
    content.edit(name, "    onEndOfTurn: {kind: None}\n", "")
    assert "--fix" in content.run("validate").stdout
    done = content.run("validate", "--fix", "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["diagnostics"]) == (0, [])
    assert content.read(name) == original
