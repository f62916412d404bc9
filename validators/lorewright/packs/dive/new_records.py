"""What `lorewright new` writes for the pack's kinds. The rest are made from their schemas."""

from lorewright.api import Content, Draft, to_yaml_line

_TEXTS = {
    "tunable": """\
type: number
value: 0.5
min: 0
max: 1
mode: live  # or `reload`, if a change needs a new run
blurb: What it changes, for whoever turns it.
readByHost: true  # The engine does not read it, so your game must.
""",
    "stat": """\
base: 0
readByHost: true  # Your game must read it, or the cards that change it do nothing.
""",
    "pad": """\
# List it in a floor's `pads`. With `closesAt` in place of `reserve`, the clock shuts it.
name: {name}
reserve: true
""",
    "upgrade": """\
name: {name}
category: {category}
text: Heal at once.
effects: [{{kind: Heal}}]  # AddStat changes a stat for the rest of the run.
""",
    "dive": """\
# What `simulate`, `prove` and `play` use in place of your game. Put in what you measure.
id: {name}

# Ways to play. The first is the default.
policies:
  careful: {{bankBelowHealth: 0.5}}

# From the top. The last stands for any below it.
floors:
  - encounters: 2
    each: {{damage: {{min: 0, max: 6}}, seconds: 45, kills: 2, gold: {{min: 5, max: 15}}}}
    guardian: {{damage: {{min: 2, max: 12}}, seconds: 30, gold: 20}}
""",
    "biome": """\
# Biomes unlock in order. The last floor of each is its boss floor.
name: {name}
floors:
  - {{guardian: the Warden, pads: [{pad}]}}
  - {{guardian: the Deep One, pads: [{pad}]}}
""",
}


def draft(content: Content, kind: str, name: str) -> Draft | None:
    written = to_yaml_line(name)
    categories = [each.id for each in content.records("upgradeCategory")]
    pads = [each.id for each in content.records("pad") if each["reserve"]]

    def text(kind: str, category: str | None) -> str:
        pad = to_yaml_line([*pads, "ladder"][0])
        return _TEXTS[kind].format(name=written, category=to_yaml_line(category), pad=pad)

    if kind == "upgradeCategory":
        # A category with no card would leave every offer short.
        card = "".join(f"  {line}\n" for line in text("upgrade", name).splitlines())
        beside = {f"dive/cards/{name}.yaml": f"{to_yaml_line(f'{name}-card')}:\n{card}"}
        note = "# A descent offers one card of each category."
        return Draft(f"{note}\nname: {written}\nblurb: What its cards are for.\n", beside=beside)
    return Draft(text(kind, [*categories, "body"][0])) if kind in _TEXTS else None
