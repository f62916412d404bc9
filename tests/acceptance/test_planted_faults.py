"""Each rule's fault, planted in the repository's own content, gives exactly one diagnostic."""

import pytest

from lorewright.pipeline.run import run_project
from lorewright.project.installed import all_packs
from support import CONTENT_OF, REPOSITORY

# The other packs have files of their own beside this one.
PACKS = ("cards", "dialogue", "dungeon")
PROJECT = "lorewright.yaml"
SHARED = "content/shared/cards.yaml"
KEYWORDS = "content/shared/keywords.yaml"
DECK = "content/decks/starter.yaml"
MALL = "content/worlds/overgrown-mall/world.yaml"
MALL_CARDS = "content/worlds/overgrown-mall/cards.yaml"
QUESTIONS = "content/worlds/questions/world.yaml"
QUESTIONS_CARDS = "content/worlds/questions/cards.yaml"
TALK = "content/dialogues/the-drop-line.yaml"
SCENE = "content/dialogues/scene.yaml"
CLASSES = "content/classes.yaml"

LEVEL = "rooms: A, Z, D(1)\nheroes: Warrior(1)\n"
GOLD = "[{kind: GoldAtLeast, amount: 12}]"
WAITS = "id: {}\nconditions: [{{kind: FlagSet, id: {}}}]\nscript: [effects: [{{kind: SetFlag, id: {}}}]]\n"
IDLE_DRAW = "onDraw: {kind: None}"
BITE = "onDiscarded: {kind: Damage, amount: 4}"
MACHETE = "effect: {kind: DealProgress, base: 1, bonus: {tag: Creature, amount: 3}}"
WALKER = "        - {templateId: The Walker, count: 1}\n"
NOTE = "    - {title: More, text: More help.}\n"


def mark(file, text, at=""):
    """An edit that changes nothing, and says where the diagnostic belongs."""
    return file, text, text.replace(at, "»" + at, 1)


def new(file, text):
    return file, None, text


def level(text):
    return new("content/levels/planted.yaml", f"id: planted\n{text}\n")


def scene(text):
    return new(SCENE, f"id: scene\n{text}\n")


# Rule, a phrase of its message or hint, then the edits.
# fmt: off
FAULTS = [
    ("yaml-syntax", "tab", (MALL_CARDS, "    cost: 2", "»\tcost: 2")),
    ("yaml-syntax", "never closed", (SHARED, "{kind: Heal, amount: 2}", "»{kind: Heal, amount: 2")),
    ("yaml-syntax", "quotes", (MALL, "verb: prune & profit", "verb: prune»: profit")),
    ("json-syntax", "comma", new("content/decks/spare.json", '{"cards": [] »"id": "spare"}')),
    ("unreadable-file", "binary", new("content/decks/spare.yaml", "»" + "\0\1" * 50)),
    ("unsupported-value", ".nan", (SHARED, "cost: 10", "cost: ».nan")),
    ("limit", "nested", (SHARED, "cost: 10", "cost: " + "[" * 97 + "»" + "[" * 9 + "]" * 106)),
    ("duplicate-key", "`cost`", (SHARED, "cost: 10", "cost: 10\n    »cost: 9")),
    ("unknown-tag", "!big", (SHARED, "  The Walker:", "  The Walker: »!big")),
    ("schema", "did you mean `cost`", (SHARED, "cost: 10", "»cots: 10")),
    ("schema", "did you mean `Heal`", (SHARED, "kind: Heal", "kind: »Hael")),
    ("schema", "did you mean `amount`", (SHARED, "Heal, amount", "Heal, »amont")),
    ("schema", "did you mean `onDraw`", (MALL_CARDS, IDLE_DRAW, "»onDarw: {kind: None}")),
    ("schema", "did you mean `self`", (QUESTIONS_CARDS, "target: self", "target: »slef")),
    ("schema", "write `false`", (MALL_CARDS, "discardable: false", "discardable: »no")),
    ("schema", "{kind: None}", (MALL_CARDS, IDLE_DRAW, "onDraw: »None")),
    ("schema", "comment", (MALL, 'intrusionHue: "#35e0a0"', "»intrusionHue: #35e0a0")),
    ("schema", "more than `max`", (SHARED, "min: 1, max: 4", "min: »5, max: 4")),
    ("schema", "did you mean `cards`", (MALL_CARDS, "cards:", "»crads:")),
    ("schema", "did you mean `worldId`", (MALL_CARDS, "worldId:", "»wordId:")),
    ("schema", "did you mean `worldId`", (MALL, "worldId:", "»wordId:")),
    ("schema", "did you mean `count`", (MALL, "    count: 2\n", "    »cuont: 2\n")),
    ("schema", "not JSONPath", (MALL, "- $.Panic", "- »$.Panic[")),
    ("schema", "did you mean `world`", (MALL_CARDS, "kind: world", "kind: »player")),
    ("schema", "did you mean `AddWorldCardToDeck`", (SHARED, "kind: AddWorldCardToDeck", "kind: »AddWorldCardToTop")),
    ("duplicate-id", "world", (QUESTIONS, "worldId: questions", "worldId: »overgrown-mall"),
        ("content/notices/support.yaml", "[questions]", "[overgrown-mall]")),
    ("world-id", "shared cards have no", (SHARED, "\ncards:", "\nworldId: »basic\ncards:")),
    ("assets", "did you mean `inset-panic`", (SHARED, "insetKey: inset-panic", "insetKey: »inset-panic.svg")),
    ("spore-source", "pool", new("content/shared/pools.yaml", "junk: {cards: [»Spore]}"),
        (MALL_CARDS, MACHETE, "effect: {kind: GainRandomCard, setId: junk, setName: Junk}")),
    ("schema", "together", (TALK, "  - id: offer\n", "  - id: offer\n    next: go\n"),
        mark(TALK, "choices:")),
    ("schema", "did you mean `portrait`", (TALK, "portrait: winch", "»portait: winch")),
    ("schema", "did you mean `id`", (TALK, "- id: orb", "- »idd: orb")),
    ("duplicate-id", "twice", (QUESTIONS_CARDS, "  Why:", "  »Machete: {kind: player, effect: {kind: None}}\n  Why:")),
    ("duplicate-id", "node", (TALK, "  - id: go\n", "  - id: »orb\n  - id: go\n")),
    ("unknown-reference", "did you mean `Machete`", (MALL_CARDS, "template: Machete", "template: »Machette")),
    ("unknown-reference", "did you mean `The Walker`", (MALL, "templateId: The Walker", "templateId: »Walker")),
    ("unknown-reference", "did you mean `starter`", (MALL, "[starter]", "[»startr]")),
    ("unknown-reference", "did you mean `Explore`", (DECK, "templateId: Explore", "templateId: »explore")),
    ("unclaimed-file", "cards.yaml", new("content/worlds/questions/card.yaml", "»cards: {}")),
    ("unclaimed-record", "spare",
        (PROJECT, "rules:", "kinds:\n  tip: {files: content/tips.yaml, records: $.tips.*}\nrules:"),
        new("content/tips.yaml", "tips:\n  a: {text: Run.}\n»spare:\n  b: {text: Hide.}\n")),
    ("unchecked-reference", "did you mean `name`", (PROJECT, "rules:", "kinds:\n  deck: {refs: {»$.nmae: card}}\nrules:")),
    ("empty-file", "no records", new("content/dialogues/later.yaml", "»")),
    ("empty-kind", "tip", (PROJECT, "rules:", "kinds:\n  tip: {files: »tips/*.yaml}\nrules:")),
    ("empty-project", "no file", (PROJECT, "packs: [cards, dialogue, dungeon]", "packs: »[cards, dialogue, dungeon]\nignore: content")),
    ("invalid-waiver", "no reason", (SHARED, "cost: 10", "cost: 10  »# lorewright: allow schema")),
    ("unused-waiver", "nothing", (SHARED, "cost: 10", "cost: 10  »# lorewright: allow schema -- big")),
    ("project-file", "did you mean `cards`", (PROJECT, "[cards,", "[»crads,")),

    ("five-hooks", "onDraw", (MALL_CARDS, f"    {IDLE_DRAW}\n", ""), mark(MALL_CARDS, "Burst Planter:")),
    ("inert-effect", "no choice", (MALL_CARDS, BITE, "onDiscarded: {kind: »ReturnWorldCards, min: 1, max: 1}")),
    ("inert-effect", "left the hand", (MALL_CARDS, BITE, "onDiscarded: {kind: »DestroySelf}")),
    ("dead-hook", "discarded", (QUESTIONS_CARDS, "onDiscarded: {kind: None}", "»onDiscarded: {kind: Heal, amount: 1}")),
    ("endless-chain", "Burst Planter", (MALL_CARDS, IDLE_DRAW,
        "onDraw: {kind: Sequence, steps: [{kind: AddWorldCardToDeck, template: Burst Planter}, {kind: »Draw, world: 1}]}")),
    ("endless-act", "act 1 never", (MALL_CARDS, IDLE_DRAW, "onDraw: {kind: »AddWorldCardToDeck, template: Burst Planter}")),
    ("limit", "2,000", new("content/decks/huge.yaml", "»cards:\n" + "- {templateId: Sprint, count: 1000}\n" * 3)),
    ("three-acts", "4 acts", (MALL, WALKER, WALKER + "    - cards: [{templateId: Pollen Haze}]\n"), mark(MALL, "acts:")),
    ("one-walker", "copies", (MALL, "The Walker, count: 1", "The Walker, count: »2")),
    ("one-walker", "no Walker", (MALL, WALKER, ""), mark(MALL, "The forest\n      cards:", "cards:")),
    ("one-walker", "last entry", (MALL, WALKER, "        - {templateId: »The Walker}\n        - {templateId: Pollen Haze}\n")),
    ("one-walker", "more than once", (MALL, "The planters\n      cards:\n", "The planters\n      cards:\n        - {templateId: »The Walker}\n")),
    ("one-walker", "second Walker", (MALL_CARDS, BITE, "onDiscarded: {kind: AddCard, dest: worldDraw, template: »The Walker}")),
    ("one-walker", "threat", (MALL, "threat: Something in the Atrium", "threat: »The Walker")),
    ("door-only-win", "only the Door", (MALL_CARDS, BITE, "onDiscarded: {kind: »SurviveWorld}")),
    ("door-only-win", "can be won", (SHARED, "{kind: SurviveWorld}", "»{kind: None}")),
    ("threat-declared", "threat", (MALL, "threat: Something in the Atrium\n", ""), mark(MALL, "worldId: overgrown", "overgrown")),
    ("card-side", "hazard", (MALL_CARDS, BITE, "onDiscarded: {kind: GainCard, template: »Pollen Haze}")),
    ("card-side", "a deck", (DECK, "cards:\n", "cards:\n  - {templateId: »Door}\n")),
    ("unreachable-card", "Machete", (MALL_CARDS, "        - {kind: GainCard, template: Machete}\n", ""), mark(MALL_CARDS, "Machete:")),
    ("unreachable-card", "Med Kit", (DECK, "templateId: Med Kit", "templateId: Explore"), mark(SHARED, "Med Kit:")),
    ("world-id", "did you mean `questions`", (QUESTIONS_CARDS, "worldId: questions", "worldId: »question")),
    ("world-id", "did you mean `overgrown-mall`", (MALL, "worldId: overgrown-mall", "worldId: »overgrown-mal")),
    ("world-id", "`questions`", (QUESTIONS_CARDS, "worldId: questions", "worldId: »overgrown-mall")),
    ("world-id", "kebab", (MALL, "worldId: overgrown-mall", "worldId: »OvergrownMall")),
    ("world-id", "no `worldId`", (MALL_CARDS, "worldId: overgrown-mall\n\ncards:", "»cards:")),
    ("shared-untouched", "Door", (MALL_CARDS, "  Machete:", "  »Door: {kind: world, cost: 1, discardable: true}\n  Machete:")),
    ("exclusive-verb", "verb", (QUESTIONS, "verb: compound", "verb: »Prune & Profit")),
    ("exclusive-verb", "already claims", (QUESTIONS, "verb: compound", "verb: compound\n  exclusive: [»DealProgressScaled]")),
    ("exclusive-verb", "exclusive", (QUESTIONS_CARDS, "- {kind: Heal, amount: 1}",
        "- {kind: ProgressGate, min: 1, then: {kind: Modal, branches: [{kind: None},"
        " {kind: »DealProgressScaled, base: 1, amount: 1, per: {kind: KeywordInHand, keyword: Slow}}]}}")),
    ("exclusive-verb", "`The Garden Center` brings", (QUESTIONS_CARDS, "onDiscarded: {kind: Damage, amount: 5}", "onDiscarded: {kind: AddWorldCardToDeck, template: »The Garden Center}")),
    ("distinct-rewards", "Weed Killer", (QUESTIONS_CARDS,
        "base: 2}\n        - {kind: ApplyKeyword, keyword: Anger, value: 1, target: nextWorldCard}", "base: 1}"),
        mark(QUESTIONS_CARDS, "Why:")),
    ("known-keyword", "did you mean `Creature`", (MALL_CARDS, "[Creature]", "[»Creture]")),
    ("known-keyword", "did you mean `Creature`", (MALL_CARDS, "tag: Creature", "tag: »Creture")),
    ("known-keyword", "whole", (QUESTIONS_CARDS, "[Denial:2]", "[»Denial:two]")),
    ("dead-keyword", "Anger", (MALL_CARDS, "tag: Creature", "tag: »Anger")),
    ("idle-preference", "did you mean `Spore`", (MALL, "keep: [Spore]", "keep: [»Spores]")),
    ("concealed-needs-light", "light", (KEYWORDS, "Slow:", "Concealed: {conceals: true}\nSlow:"),
        (MALL_CARDS, "[Creature]", "[Creature, »Concealed:2]")),
    ("assets", "did you mean `mall-inset-bloom`", (MALL_CARDS, "insetKey: mall-inset-bloom", "insetKey: »mall-inset-blom")),
    ("assets", "did you mean `inset-door`", (SHARED, "insetKey: inset-door", "insetKey: »inset-dor")),
    ("assets", "no art", (MALL, "backdrop: overgrown-mall-reality", "backdrop: »nowhere")),
    ("assets", "no inset", (MALL_CARDS, "    insetKey: mall-inset-bloom\n", ""), mark(MALL_CARDS, "\n  Bloom:", "Bloom")),
    ("assets", "does not start", (MALL_CARDS, "insetKey: mall-inset-bloom", "insetKey: »inset-door")),
    ("assets", "same inset", (MALL_CARDS, "insetKey: mall-inset-bloom", "insetKey: »mall-inset-spore")),
    ("assets", "no inset of this world", (MALL, "insetPrefix: mall", "insetPrefix: »shop")),
    ("theme-complete", "not a colour", (MALL, '"#35e0a0"', '»"#35e0a"')),
    ("theme-complete", "frameStyle", (MALL, "  frameStyle:", "  # frameStyle:"), mark(MALL, "theme:")),
    ("palette-distinct", "overgrown-mall", (QUESTIONS, '"#d19a66"', '»"#3ae0a5"')),
    ("help-budget", "7 notes", (MALL, "\ntheme:", NOTE * 2 + NOTE.replace("{", "»{") + "\ntheme:")),
    ("help-budget", "name", (MALL, "display:\n  name: Overgrown Mall\n", "»display:\n")),
    ("help-covers", "Bloom", (MALL, "title: Bloom\n      text: Bloom", "title: It\n      text: It"), mark(MALL, "[Spore, Bloom]", "Bloom")),
    ("help-covers", "grief", (QUESTIONS, "title: Time helps", "title: »Grief fades")),

    ("dangling-node", "did you mean `offer`", (TALK, "next: offer", "next: »ofer")),
    ("dangling-node", "nowhere", (TALK, "next: offer", "next: »nowhere")),
    ("unreachable-node", "trusted", (TALK, "next: trusted", "next: go"), mark(TALK, "- id: trusted\n", "trusted")),
    ("unknown-speaker", "did you mean `ilse`", (TALK, "speaker: ilse", "speaker: »isle")),
    ("missing-portrait", "did you mean `winchmaster`", (TALK, "portrait: winchmaster", "portrait: »winchmastr")),
    ("duplicate-line-id", "vo-1", scene("script: [{text: One., lineId: vo-1}, {text: Two., lineId: »vo-1}]")),
    ("misread-line", "#2", (TALK, "text: Clip on.", "text: »Clip on #2.")),
    ("unstable-line-id", "position", scene("script: [{text: Hm., lineId: a}, text: »Hm.]")),
    ("not-a-hero", "pump", (CLASSES, "- {id: rigger", "- {id: pump, hero: false}\n- {id: rigger"), (TALK, "{kind: GrantItem, id: crank-lamp}", "{kind: RecruitHero, id: »pump}")),
    ("nothing-to-brew", "first tier", ("content/recipes.yaml", "  output:", "  tier: 2\n  output:"), mark("content/dialogues/trades.yaml", "CanBrew")),
    ("second-campaign", "one campaign", new("content/campaign.yml", "id: »sequel\n")),
    ("contradictory-conditions", "cannot be", (TALK, GOLD, "[{kind: PartyHas, id: scout}, »{kind: RosterLacks, id: scout}]")),
    ("unset-flag", "did you mean `trusted-the-orb`", (TALK, "      - label: Buy", "      - {label: Hm., conditions: [{kind: FlagSet, id: »trusted-the-obr}]}\n      - label: Buy")),
    ("unread-flag", "bought", (TALK, "{kind: GrantItem, id: crank-lamp}", "{kind: SetFlag, id: »bought}")),
    ("soft-lock", "under 12 gold", (TALK, "let us down.\n", "let us down.\n        conditions: [{kind: GoldAtLeast, amount: 20}]\n"), mark(TALK, "id: offer", "offer")),
    ("long-silence", "one step", scene("script:\n- id: »count\n  branches:\n"
        f"  - {{conditions: {GOLD}, then: [{{effects: [{{kind: GrantGold, amount: -12}}], next: count}}]}}\n  - next: null")),
    ("endless-loop", "`go`", (TALK, "the built half.", "the built half.\n    next: go"), mark(TALK, "id: go", "go")),
    ("unattended-loop", "first choice", (TALK, "      - label: Buy", "      - {label: Pardon., next: offer}\n      - label: Buy"), mark(TALK, "id: offer", "offer")),
    ("unreachable-choice", "`blacksmith` has not joined", (TALK, "      - label: Buy", "      - {label: »Ask the smith., conditions: [{kind: NpcJoined, id: blacksmith}]}\n      - label: Buy")),
    ("unreachable-branch", "`blacksmith` has not joined", scene("trigger: {kind: ThemeStart, id: mireholt-fens}\nscript: [{text: Hi., conditions: »[{kind: NpcJoined, id: blacksmith}]}]")),
    ("unreachable-dialogue", "nothing jumps", new(SCENE, "id: »scene\ntrigger: {kind: Jump}\nscript: [Hello.]")),
    ("circular-dialogues", "`a` and `b`", new(SCENE, WAITS.format("»a", "j", "k") + "---\n" + WAITS.format("b", "k", "j"))),
    ("farmable-loop", "1 gold", scene("script: [{id: a, choices: [label: Go., {label: Beg., effects: [»{kind: GrantGold, amount: 1}], next: a}]}]")),
    ("farmable-talk", "1 gold", scene("trigger: {kind: Talk, id: heron}\nscript: [effects: [»{kind: GrantGold, amount: 1}]]")),
    ("unchecked-payment", "12 gold", (TALK, GOLD, GOLD.replace("12", "10")), mark(TALK, "{kind: GrantGold")),
    ("missable-npc", "`cook`", ("content/npcs.yaml", "- ", "- {id: cook}\n- "), (TALK, "{kind: GrantItem, id: crank-lamp}", "{kind: JoinNpc, id: cook}"), mark(TALK, "Ilse's orb has")),
    ("unmeetable-recruit", "can heal", (CLASSES, "heals: true", "heals: false"), ("content/items.yaml", "heals: true", "heals: false"), mark("content/recruits.yaml", "{kind: HealedBy}")),
    ("story-syntax", "endif", new("content/dialogues/scene.yarn", "title: Scene\n---\nHello.\n»<<endif>>\n===\n")),
    ("unsupported-construct", "dice", new("content/dialogues/scene.yarn", "title: Scene\n---\nHello. <<if »dice(2) == 1>>\n===\n")),
    ("undecided", "unknown whether", scene("script:\n  - id: a\n    choices:\n      - {label: »Go., conditions: [{kind: GoldAtLeast, amount: 999999}]}\n      # lorewright: allow farmable-loop -- a job\n      - {label: Work., effects: [{kind: GrantGold, amount: 1}], next: a}")),

    ("bad-notation", "did you mean `Warrior`", level("rooms: A, Z\nheroes: »Warior(1)")),
    ("malformed-level", "no `Z`", level("»rooms: A, D(1)\nheroes: Warrior(1)")),
    ("no-layout", "no layout can join", level(LEVEL + "»tiles: {D: ['.....', '.....', '.....', '.....', '.....']}")),
    ("bad-tile", "centre", level(LEVEL + "tiles: {A: ['##.##', '#...#', »'..#..', '#...#', '##.##']}")),
    ("impossible-distance", "at most 2", level(LEVEL + "constraints:\n  - »dist(A, Z) = 3")),
    ("misworded-condition", "did you mean `No hero goes below 0 HP`", level(LEVEL + "constraints:\n  - »No hero goes below zero HP")),
    ("unused-variable", "`x`", level(LEVEL + "variables:\n  »x: choix(1, N)")),
    ("bad-solution", "not placed", level(LEVEL + "solution:\n  »layout: [A Z]")),

    ("spore-template", "must be `1`", (MALL_CARDS, "energyCost: 1", "energyCost: »2")),
    ("spore-source", "starter deck", (DECK, "cards:\n", "cards:\n  - »{templateId: Spore}\n")),
    ("spore-source", "own cards", (MALL_CARDS, MACHETE, "effect: »{kind: GainCard, template: Spore}")),
    ("no-panic", "junk", (MALL_CARDS, BITE, "onDiscarded: {kind: GainCard, template: »Panic}")),
    ("act-escalation", "act 3", (MALL_CARDS, "kind: AddPlayerCardToTop", "kind: GainCard"), mark(MALL, "name: The forest")),
    ("both-lines", "Bloom", (MALL_CARDS, "template: Pruning Shears", "template: Snips"), (MALL_CARDS, "  Pruning Shears:", "  Snips:"),
        mark(MALL, "worldId: overgrown", "overgrown")),
    ("act-keywords", "act 1", (QUESTIONS_CARDS, "[Slow]", "[Slow, »Anger:1]")),
    ("act-keywords", "act 1", (QUESTIONS_CARDS, IDLE_DRAW, "onDraw: »{kind: ApplyKeyword, keyword: Denial, value: 1, target: self}")),
    ("act-keywords", "lighter than act 2", (QUESTIONS, "The Long Corridor, count: 2", "The Long Corridor, count: 5"),
        mark(QUESTIONS, "The corridor\n      cards:", "cards:")),
    ("act-one-roles", "brace", (QUESTIONS_CARDS, "{kind: Heal, amount: 1}", "»{kind: Brace, amount: 1}")),
    ("destiny-shape", "ExileTopWorldCards", (QUESTIONS_CARDS, "kind: ExileTopWorldCards", "kind: »Heal")),
    ("keyword-counter", "Anger", (QUESTIONS_CARDS, "RemoveKeyword, keyword: Anger", "RemoveKeyword, keyword: Denial"),
        mark(QUESTIONS, "worldId: questions", "questions")),
    ("freeze-cap", "at most one", (QUESTIONS_CARDS, "{kind: Heal, amount: 1}", "{kind: ThawCards, amount: 1, heatCost: 0}"),
        (QUESTIONS_CARDS, "{kind: Draw, player: 1}", "{kind: FreezeCards, amount: 1, duration: 1}"),
        mark(QUESTIONS_CARDS, "A Long Breath:")),
    ("unfinished-world", "signature", (QUESTIONS, "signature:", "extra:"), mark(QUESTIONS, "worldId: questions", "questions")),
]
# fmt: on


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: f"{fault[0]}: {fault[1]}")
def test_a_planted_fault_gives_exactly_its_diagnostic(folder, fault):
    rule, phrase, *edits = fault
    # Reading every pack's content for every row would be slow.
    files = " ".join(edit[0] for edit in edits)
    packs = [p for p in PACKS if any(f"content/{n}" in files for n in CONTENT_OF[p].split())]
    content = folder.copy_content(packs or PACKS)
    for file, old, text in edits:
        content.write(file, text) if old is None else content.edit(file, old, text)
    content.expect_one(rule, phrase)


def test_the_content_is_clean_and_every_rule_has_a_planted_fault():
    run = run_project(REPOSITORY)
    assert not run.report.diagnostics
    assert run.report.waived == 0
    elsewhere = {rule.name for p in all_packs() if p.name not in PACKS for rule in p.rules}
    # This content has no tables, TOML, inheritance or baseline. Their own tests plant faults.
    elsewhere |= {"toml-syntax", "table-syntax", "unknown-kind", "inheritance-cycle"} & {*run.rules}
    elsewhere |= {"idle-setting", "misspelt-keyword", "unused-baseline"}
    assert set(run.rules) - elsewhere == {fault[0] for fault in FAULTS}


def test_one_run_reports_every_mistake(content):
    content.edit(TALK, "next: offer", "next: »ofer")
    content.edit(SHARED, "kind: Heal", "kind: »Hael")
    content.edit(MALL_CARDS, BITE, "onDiscarded: {kind: »DestroySelf}")
    content.edit(QUESTIONS_CARDS, "    cost: 2", "»\tcost: 2")
    content.expect("dangling-node", "schema", "inert-effect", "yaml-syntax")
