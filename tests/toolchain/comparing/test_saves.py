"""What `diff` says that a story's saves lose, held against the engine's own loader."""

import pytest

from lorewright.packs.dialogue.saves import lost_to_saves
from lorewright.pipeline.emit import compiled
from lorewright.pipeline.run import run_project
from lorewright_engine.dialogue import StoryGame
from lorewright_engine.face import SaveError
from repositories import Repository

FILE = "dialogues/gate.yaml"
STORY = {
    "lorewright.yaml": "version: 1\npacks: [dialogue]\n",
    FILE: """\
id: gate
script:
  - Rain falls.
  - id: toll
    text: Five coins.
    choices:
      - {label: Pay., effects: [{kind: SetFlag, id: paid}]}
      - {label: Leave.}
  - {text: Thanks., conditions: [{kind: FlagSet, id: paid}]}
""",
}


def before_and_after(folder, old, new):
    before = run_project(folder.write_all(STORY).root)
    after = run_project(folder.write(FILE, STORY[FILE].replace(old, new)).root)
    return before, after


def some_save_is_refused(before, after):
    old, new = (StoryGame(compiled(run), "gate") for run in (before, after))
    state, _ = old.start()
    while state.conversation:
        try:
            new.load(old.save(state))
        except SaveError:
            return True
        old.step(state, next(old.legal_actions(state)))
    return False


@pytest.mark.parametrize(
    ("old", "new", "phrase"),
    [
        ("id: toll", "id: fee", "the node `toll`, which seems to be `fee` now"),
        ("Rain falls.", "Rain fell.", "1 step with no `id`, reworded or removed: `Rain falls.`"),
        ("Leave.", "Go.", "the choices at the node `toll`: `Leave.`"),
        ("choices:\n", "choices:\n      - {label: Wait.}\n", "`Pay.` and `Leave.` moved"),
        ("Leave.}\n", "Leave.}\n      - {label: Wait.}\n", None),
        ("Five coins.", "Six coins.", None),
        ("script:\n", "script:\n  - Night.\n", None),
    ],
)
def test_a_place_is_lost_just_when_a_save_made_there_is_refused(folder, old, new, phrase):
    before, after = before_and_after(folder, old, new)
    lost = list(lost_to_saves(before.content, after.content))
    assert [phrase in each.words for each in lost] == [True] * bool(phrase)
    assert some_save_is_refused(before, after) == bool(phrase)


@pytest.mark.parametrize(
    ("old", "new", "ids"),
    [
        ("id: paid", "id: settled", ["flag:paid"]),
        ("SetFlag, id: paid", "SetFlag, id: other", []),
        ("script:", "scirpt:", []),
    ],
)
def test_a_flag_is_lost_once_nothing_sets_or_reads_it(folder, old, new, ids):
    before, after = before_and_after(folder, old, new)
    assert [n for each in lost_to_saves(before.content, after.content) for n in each.ids] == ids


def test_diff_lists_them_among_the_removed_ids(tmp_path):
    repository = Repository.made(tmp_path / "story", STORY)
    repository.write(FILE, STORY[FILE].replace("paid", "settled").replace("toll", "fee"))
    assert repository.diff("--no-play")["removedIds"] == ["node:gate/toll", "flag:paid"]
    assert "\n  the flag `paid`\n" in repository.invoke("diff", "--base=main", "--no-play").stdout
