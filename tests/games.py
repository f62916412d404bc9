"""Small invented games, each kept as some family of real ones is. Each gives files by name."""

import json
import random

_words = str.split
_MATERIALS = _words("iron oak bronze glass bone silk amber flint copper reed slate wax")
_THINGS = _words("lantern hammer rope shield flask needle wheel basket helmet ladder")
_BEASTS = _words("heron otter badger viper moth lynx boar crane newt stoat raven pike")
_MOODS = _words("grey elder marsh dire")
_CRAFTS = _words("mining pottery sailing writing masonry archery weaving brewing optics banking")


def _pairs(firsts, seconds, count, spelt="{}_{}"):
    names = [spelt.format(first, second) for second in seconds for first in firsts]
    return random.Random(count).sample(names, count)


def _camel(name):
    return name.title().replace("_", "")


def _json(value):
    return json.dumps(value, indent=1) + "\n"


def prototypes():
    """YAML lists of mixed records, with parents, components and tags."""
    chance = random.Random(1)
    pick = chance.choice
    entities = list(map(_camel, _pairs(_MATERIALS, _THINGS, 48)))
    reagents = list(map(_camel, _pairs(_MOODS, ["tonic", "venom", "salve"], 10)))
    tags = ["Trash", "Cookable", "Flammable", "Magnetic", "Fragile"]
    files = {
        "Prototypes/tags.yml": "".join(f"- type: Tag\n  id: {tag}\n" for tag in tags),
        "Prototypes/Entities/base.yml": "".join(
            f"- type: entity\n  id: {name}\n  abstract: true\n  components:\n"
            f"  - type: Physics\n    bodyType: Dynamic\n  - type: Sprite\n    drawdepth: Items\n"
            for name in ("BaseItem", "BaseTool")
        ),
        "Locale/en-US/items.ftl": "ent-name = A thing\n",
    }
    for number, name in enumerate(entities):
        text = f"- type: entity\n  id: {name}\n"
        parent = pick(["BaseItem", "[BaseItem, BaseTool]", entities[0]]) if number else "BaseItem"
        text += f"  parent: {parent}\n"
        text += f"  name: thing number {number}\n  components:\n"
        text += f"  - type: Sprite\n    sprite: Objects/{name.lower()}.rsi\n"
        files[f"Textures/Objects/{name.lower()}.rsi/icon.png"] = ""
        if number % 2:
            text += f"  - type: Tag\n    tags:\n    - {pick(tags)}\n"
        if number % 3 == 0:
            text += f"  - type: StorageFill\n    contents:\n    - id: {pick(entities)}\n"
            text += f"      amount: {chance.randint(1, 4)}\n"
        if number % 4 == 0:
            text += "  - type: Destructible\n    behaviors:\n    - !type:SpawnBehavior\n"
            text += f"      spawn:\n        {pick(entities)}: {{min: 1, max: 2}}\n"
            text += f"    - !type:SpillBehavior\n      solution: {pick(reagents)}\n"
        if number % 5 == 0:
            text += f"- type: latheRecipe\n  id: {name}\n  result: {name}\n  completetime: 2\n"
        file = f"Prototypes/Entities/Objects/set{number % 4}.yml"
        files[file] = files.get(file, "") + text + "\n"
    files["Prototypes/chemistry.yml"] = "".join(
        f"- type: reagent\n  id: {name}\n  color: '#aa00{number}0'\n  effects:\n"
        f"  - !type:HealthChange\n    amount: {number}\n"
        f"- type: reaction\n  id: {name}\n  reactants:\n    {pick(reagents)}:\n      amount: 1\n"
        f"  products:\n    {name}: 2\n"
        for number, name in enumerate(reagents)
    )
    paths = "$[*].parent $[*].result $..tags $..contents[*].id $..spawn~ $..solution $..sprite"
    return files, {"Prototypes/**/*.yml": f"{paths} $..reactants~ $..products~"}


def copy_from():
    """JSON lists of mixed records, in which several types share their ids and their parents."""
    chance = random.Random(2)
    pick = chance.choice
    items = _pairs(_MATERIALS, _THINGS, 60)
    skills = _CRAFTS[:6]
    stuff = [{"type": "GENERIC", "abstract": "base_thing", "weight": "1 kg", "symbol": ";"}]
    for number, name in enumerate(items):
        item = {"type": "TOOL" if number % 3 else "GENERIC", "id": name}
        item["copy-from"] = pick(["base_thing", *items[:number][:4]])
        item |= {"name": {"str": name.replace("_", " ")}, "material": [name.split("_")[0]]}
        stuff.append(item | ({"max_charges": number} if number % 3 else {"weight": 250}))
    recipes = [
        {"type": "recipe", "result": pick(items), "skill_used": pick(skills), "time": "5 m"}
        | {"components": [[[pick(items), 2], [pick(items), 1]], [[pick(items), 4]]]}
        for _ in range(30)
    ]
    groups = [
        {"type": "item_group", "id": f"{beast}_nest", "subtype": "distribution"}
        | {"items": [pick(items), [pick(items), 30], {"item": pick(items), "prob": 5}]}
        for beast in _BEASTS
    ]
    monsters = [
        {"type": "MONSTER", "id": f"mon_{beast}", "hp": 10, "death_drops": f"{beast}_nest"}
        for beast in _BEASTS
    ]
    files = {
        "json/items/generic.json": stuff[:30],
        "json/items/tools/more.json": stuff[30:],
        "json/recipes.json": recipes,
        "json/monsters.json": monsters + groups,
        "json/skills.json": [{"type": "skill", "id": each, "rank": 1} for each in skills],
        "json/materials.json": [{"type": "material", "id": m, "density": 3} for m in _MATERIALS],
    }
    paths = "$[*]['copy-from'] $[*].material $[*].result $[*].skill_used $[*].death_drops"
    paths += " $[*].components[*][*][0] $[*].items[0] $[*].items[1][0] $..item"
    return {name: _json(value) for name, value in files.items()}, {"json/**/*.json": paths}


def named_lists():
    """JSON with comments, ids in `name`, and one kind that stands inside columns."""
    chance = random.Random(3)
    pick = chance.choice
    techs = [each.title() for each in _CRAFTS + _pairs(["fine", "deep"], _CRAFTS, 14, "{} {}")]
    units = [each.title() for each in _pairs(_MOODS, _BEASTS, 30, "{} {}")]
    buildings = [each.title() for each in _pairs(_MATERIALS, ["works", "hall"], 20, "{} {}")]
    resources = [each.title() for each in _MATERIALS]
    land = ["Plains", "Tundra", "Desert", "Coast", "Forest", "Marsh"]
    columns = [
        {"columnNumber": column, "era": "Ancient era", "techCost": 20 * column}
        | {
            "techs": [
                {"name": name, "row": row, "prerequisites": [pick(techs[: 4 * column + 1])]}
                for row, name in enumerate(techs[4 * column : 4 * column + 4])
            ]
        }
        for column in range(6)
    ]
    files = {
        "Techs": columns,
        "Units": [
            {"name": name, "unitType": pick(["Sword", "Mounted"]), "cost": 40, "movement": 2}
            | {"requiredTech": pick(techs), "upgradesTo": pick(units)}
            | ({"requiredResource": pick(resources)} if number % 2 else {})
            for number, name in enumerate(units)
        ],
        "Buildings": [
            {"name": name, "maintenance": 1, "requiredTech": pick(techs)}
            | {"requiredBuilding": pick(buildings), "uniques": ["[+1 Food] from [Farm] tiles"]}
            for name in buildings
        ],
        "TileResources": [
            {"name": name, "gold": 1, "terrainsCanBeFoundOn": chance.sample(land, 2)}
            for name in resources
        ],
        "Terrains": [{"name": name, "type": pick(["Land", "Water"]), "food": 1} for name in land],
    }
    texts = {
        f"jsons/{name}.json": "// A remark\n" + _json(value).replace("\n }\n]", "\n },\n]")
        for name, value in files.items()
    }
    paths = "$..prerequisites $..requiredTech $..upgradesTo $..requiredResource"
    return texts, {"jsons/*.json": f"{paths} $..requiredBuilding $..terrainsCanBeFoundOn"}


def rulesets():
    """YAML under another extension, with several kinds under the keys of each file."""
    pick = random.Random(4).choice
    items = [name.upper() for name in _pairs(_MATERIALS, _THINGS, 40, "STR_{}_{}")]
    topics = [f"STR_{name.upper()}" for name in _CRAFTS] + items[:12]

    def item_list(names):
        return "items:\n" + "".join(
            f"  - type: {name}\n    size: 0.2\n    costSell: 300\n    requires:\n"
            f"      - {pick(topics)}\n    compatibleAmmo: [{pick(items)}]\n"
            for name in names
        )

    research = "research:\n" + "".join(
        f"  - name: {name}\n    cost: 50\n    dependencies:\n      - {pick(topics)}\n"
        for name in topics
    )
    manufacture = "manufacture:\n" + "".join(
        f"  - name: {name}\n    space: 3\n    requires: [{pick(topics)}]\n"
        f"    requiredItems:\n      {pick(items)}: 1\n"
        for name in items[:18]
    )
    base = f"startingBase:\n  scientists: 10\n  items:\n    {items[0]}: 2\n    {items[1]}: 5\n"
    files = {
        "Ruleset/items.rul": item_list(items[:30]),
        "Ruleset/more.rul": item_list(items[30:]) + manufacture,
        "Ruleset/research.rul": research + base + "costEngineer: 25000\n",
        "Language/en-US.yml": "en-US:\n  STR_MINING: Mining\n",
        "Language/de.yml": "de:\n  STR_MINING: Bergbau\n",
    }
    paths = "$..requires $..compatibleAmmo $..dependencies $..requiredItems~ $.startingBase.items~"
    return files, {"Ruleset/*.rul": paths}


def tables():
    """CSV with ids that all count from 1, and join tables."""
    chance = random.Random(5)
    roll = chance.randint

    def named(names):
        return ["id,identifier", *(f"{n},{name}" for n, name in enumerate(names, 1))]

    beasts = _pairs(_MOODS, _BEASTS, 40, "{}-{}")
    files = {
        "types": named(_MATERIALS),
        "move_targets": named(["user", "ally", "all-foes"]),
        "beast_colors": named(["black", "blue", "brown", "gray"]),
        "beast_species": [
            "id,identifier,evolves_from_species_id,color_id,capture_rate,order",
            *(
                f"{n},{name},{n - 1 if n % 3 != 1 else ''},{roll(1, 4)},{roll(1, 12)},{n}"
                for n, name in enumerate(beasts, 1)
            ),
        ],
        "moves": [
            "id,identifier,type_id,power,priority,target_id",
            *(
                f"{n},{name},{roll(1, 12)},{roll(1, 9) * 10},{roll(1, 3)},{roll(1, 3)}"
                for n, name in enumerate(_pairs(_MATERIALS, ["bite", "slam"], 20, "{}-{}"), 1)
            ),
        ],
        "beast_moves": [
            "species_id,move_id,level",
            *(f"{roll(1, 40)},{roll(1, 20)},{roll(1, 12)}" for _ in range(120)),
        ],
    }
    fields = ("evolves_from_species", "color", "type", "target", "species", "move")
    paths = " ".join(f"$[*].{field}_id" for field in fields)
    return {f"csv/{n}.csv": "\n".join(rows) + "\n" for n, rows in files.items()}, {"csv/*": paths}


def a_file_each():
    """A file a record, a map by id, parts that name one another, assets, and a project's litter."""
    chance = random.Random(6)
    pick = chance.choice
    items = _pairs(_MATERIALS, _THINGS, 25)
    beasts = _pairs(_MOODS, _BEASTS, 24)
    files = {
        "data/items.json": _json({name: {"price": 3, "icon": f"{name}.png"} for name in items}),
        "package.json": '{"name": "game", "version": "1.0.0", "scripts": {"test": "x"}}',
        "tsconfig.json": '{"compilerOptions": {"strict": true}}',
        ".github/workflows/ci.yml": "on: push\n",
        "node_modules/pad/data.json": '[{"id": 1}]',
        "locales/fr.json": _json(dict.fromkeys(items, "chose")),
        "data/monsters/notes.txt": "To do: more monsters.\n",
    }
    files |= {f"art/icons/{name}.png": "" for name in items}
    for name in beasts:
        files[f"data/monsters/{name}.yaml"] = (
            f"name: The {name.replace('_', ' ')}\nhp: {chance.randint(5, 40)}\n"
            f"size: {pick(['small', 'medium', 'large'])}\nfears: {pick(beasts)}\n"
            f"loot:\n  - {{item: {pick(items)}, chance: 0.5}}\n"
        )
    for craft in _CRAFTS:
        nodes = ["greeting", f"about_{craft}", f"more_{craft}", "farewell"]
        files[f"data/talks/{craft}.yaml"] = f"id: {craft}_talk\nnodes:\n" + "".join(
            f"  {node}:\n    text: Hello.\n    next: {pick(nodes)}\n    gives: {pick(items)}\n"
            for node in nodes
        )
    paths = "$..item $.fears $..next $..gives"
    return files, {"data/*/*.yaml": paths, "data/items.json": "$.*.icon"}


GAMES = [prototypes, copy_from, named_lists, rulesets, tables, a_file_each]
