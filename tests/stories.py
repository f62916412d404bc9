"""Small stories for tests, written in a shorthand and compiled without files."""

from pathlib import Path

import pytest

from lorewright.packs.dialogue.expanding import expand
from lorewright.packs.dialogue.kinds import finish, finish_theme
from lorewright.records import Record
from lorewright_engine import Bundle, IllegalActionError
from lorewright_engine.dialogue import StoryGame


def part(text):
    """`FlagSet k`, `GrantGold -5`, `HasItem pie 2`, `JoinHero role=Healer`."""
    kind, *words = text.split()
    made = {"kind": kind}
    for word in words:
        if "=" in word:
            made.update([word.split("=")])
        elif word.lstrip("-").isdigit():
            made["percent" if kind == "GearWorn" else "amount"] = int(word)
        else:
            made["id"] = word
    if kind in ("HasItem", "GrantItem"):
        made.setdefault("amount", 1)
    if kind == "Unsupported":
        made = {"kind": kind, "text": made["id"], "reason": "a test", "negated": "not" in made}
    return {"args": [], **made} if kind == "HostCommand" else made


def parts(text):
    return [part(each) for each in text.split(",") if each.strip()]


def way(next=None, when="", do="", **fields):
    made = {"conditions": parts(when), **({"effects": parts(do)} if do else {}), **fields}
    return made if "jump" in fields else {**made, "next": next}


def node(name, *choices, do="", silent=False, **fields):
    made = {"id": name, "effects": parts(do), **({} if silent else {"text": f"Line {name}."})}
    if choices:
        made["choices"] = [{"label": f"{name}{n}", **each} for n, each in enumerate(choices)]
    return made | fields


def dialogue(name, *nodes, on="ThemeStart marsh", when="", **fields):
    trigger = {"trigger": part(on)} if on else {}
    made = {"id": name, **trigger, "conditions": parts(when), "once": False, "speakers": []}
    return made | {"nodes": list(nodes or [node("a")]), **fields}


def bundle(*dialogues, themes=None, campaign=None, **kinds):
    """`themes` maps each to its stages. Other kinds are lists of records."""

    def record(value):
        return Record("dialogue", value["id"], dict(value), None, 0, ())

    records = [record(each) for each in dialogues]
    assert not [fault for each in records for fault in expand(each)]
    themes = [
        {"id": name, "crawl": f"Crawl {name}.", "stages": [stage(each) for each in stages]}
        for name, stages in (themes or {}).items()
    ]
    usual = {"id": "tale", "partySize": 5, "permanentRecruits": True, "brewing": "recipes"}
    listed = {
        "dialogue": map(finish, records),
        "theme": (finish_theme(record(each)) for each in themes),
        "stage": (each for theme in themes for each in theme["stages"]),
        "campaign": [usual | (campaign or {})],
        "class": ({"hero": True, "forSale": False, **each} for each in kinds.pop("classes", ())),
        **kinds,
    }
    by_id = {kind: {each["id"]: each for each in values} for kind, values in listed.items()}
    return Bundle(Path(), {"dialogue": 1}, by_id, {})


def stage(written):
    return {"guests": [], **({"id": written} if isinstance(written, str) else written)}


def recruit(name, *terms, **fields):
    footprint = {"x": 2, "y": 2, "width": 1, "height": 1}
    made = {"id": name, "class": name, "stage": "s1", "dialogue": name, **footprint}
    return made | {"conditions": [part(each) for each in terms], **fields}


class Play:
    """A game in progress. Every step also goes through a save, so the save cannot drift."""

    def __init__(self, content, dialogue=None, **given):
        self.game = StoryGame(content, dialogue, given)
        self.state, self.events = self.game.start()

    @property
    def save(self):
        return self.state.save

    def do(self, kind, **fields):
        reloaded = self.game.load(self.game.save(self.state))
        assert reloaded == self.state
        events = self.game.step(self.state, {"kind": kind, **fields})
        assert self.game.step(reloaded, {"kind": kind, **fields}) == events
        self.events += events
        return events

    def read_on(self):
        while list(self.game.legal_actions(self.state)) == [{"kind": "Advance"}]:
            self.do("Advance")
        return self

    def launch(self, name):
        """The dialogues that it opens."""
        before = len(self.opened)
        self.do("Launch", stage=name)
        return self.read_on().opened[before:]

    def clear(self, name):
        opened = self.launch(name)
        self.do("EndBattle", won=True)
        return opened

    def talk(self, partner):
        self.do("Talk", partner=partner)
        return self.read_on().opened[-1]

    def of(self, kind, field=None):
        return [each[field] if field else each for each in self.events if each["kind"] == kind]

    @property
    def opened(self):
        return self.of("DialogueOpened", "dialogue")

    @property
    def offered(self):
        return [each["label"] for each in self.of("ChoicesOffered", "choices")[-1]]


def refused(play, kind, **fields):
    before = play.game.save(play.state)
    with pytest.raises(IllegalActionError):
        play.game.step(play.state, {"kind": kind, **fields})
    return play.game.save(play.state) == before
