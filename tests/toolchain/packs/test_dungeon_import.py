"""`import zorg`."""

import unicodedata

import pytest
from ruamel.yaml import YAML

from lorewright.faults import ProjectError
from lorewright.packs.dungeon.expanding import Reading
from lorewright.packs.dungeon.french import translated
from lorewright.packs.dungeon.importing import convert
from lorewright.pipeline.locate import Locator

FRENCH = """\
Contrat 1 : Premiers pas (coût : 5 points)

Niveau 1 : L'œil du maître
Salles : A, Z, 2 D(1), 2xD(\u22122),
   E(feu).
Héros : Guerrier(5), Elfe (4, {feu, glace})
Sortilège(s) : Attaque(1), Déplacement
Contrainte(s) supplémentaire(s) :
- dist(A, Z) ≥ dist(A, E) \u2212 1
- Aucun héros ne doit avoir des PV
  strictement négatifs.
- Le monde M' n'est pas résoluble.
Bonus 1 : Les héros meurent dans l'ordre inverse de leur apparition.
Bonus 2 : Gagner sans sortilège.
Difficulté : 3
(M') Salles : A, Z, 5 \u00d7 D(1)
(M') Héros : Princesse(3, {D:2}, 4)

Niveau 2 : Au choix
Variables : λ = choix(1, \u2115), Π = choix(2, liste(2*D(1), P(∞, i ↦ 2i+1)), ordre=vrai)
Salles : A, Z, Π, D(λ)
Héros : choix(1, {Guerrier(2), Artilleur(1, ∞)})
Sortilèges : aucun

Contrat 2 - Abîmes
Coût : 12

Niveau 3
Salles : A, Z, C(2), D(μ+1)
Héros : Artilleur(1, 2, 3)
Sortilèges : ∞Somnolence
"""
BODY = "Rooms: A, Z\nHeroes: Warrior(1)\n"


def records(imported, folder="levels"):
    texts = (text for name, text in imported.files.items() if name.startswith(folder))
    return {each["id"]: each for each in map(YAML(typ="safe").load, texts)}


def imported(folder, text):
    return convert(folder.write("in.txt", text).root / "in.txt")


def places(faults):
    found = (Locator().location(fault.place) for fault in faults)
    return [(each.file, each.line, each.column) for each in found]


def test_a_french_level_is_written_in_english(folder):
    level = records(imported(folder, FRENCH))["1-l-oeil-du-maitre"]
    assert level.pop("extra")["source"] == "in.txt:3"
    assert level == {
        "id": "1-l-oeil-du-maitre",
        "title": "L'œil du maître",
        "contract": "contract-1",
        "difficulty": 3,
        "rooms": "A, Z, 2*D(1), 2*D(-2), E(fire)",
        "heroes": "Warrior(5), Elf(4, {fire, ice})",
        "spells": "Attack(1), Move",
        "constraints": [
            "dist(A, Z) >= dist(A, E) - 1",
            "No hero goes below 0 HP",
            "(M') The world is not solvable",
        ],
        "bonuses": ["Heroes die in reverse order", "Gagner sans sortilège."],
        "mirrors": [{"name": "M'", "rooms": "A, Z, 5*D(1)", "heroes": "Princess(3, {D:2}, 4)"}],
    }


def test_headings_become_contracts(folder):
    result = imported(folder, FRENCH)
    assert list(records(result, "contracts").values()) == [
        {"id": "contract-1", "title": "Premiers pas", "cost": 5},
        {"id": "contract-2", "title": "Abîmes", "cost": 12},
    ]
    assert [each["contract"][-1] for each in records(result).values()] == ["1", "1", "2"]


def test_the_command_lists_what_is_unavailable_and_the_result_is_clean(folder):
    done = folder.write("in.txt", FRENCH).run("import", "zorg", "in.txt", "--into", "game")
    said = " ".join(done.stdout.split())
    assert "`level-3` is unavailable: the rules do not define room C; μ+1 is symbolic" in said
    assert folder.run("validate", "--strict", "game").returncode == 0


@pytest.mark.parametrize(
    "saved",
    [
        FRENCH.encode("utf-8-sig"),
        FRENCH.encode("utf-16"),
        FRENCH.replace("\n", "\r\n"),
        FRENCH.replace("\n", " \t\n"),
        FRENCH.replace(" :", "\u202f:").replace(", ", ",\u00a0"),
        FRENCH.replace("'", "\u2019"),
        FRENCH.replace("M'", "M\u2032"),
        FRENCH.replace("Salles", "SALLES").replace("Héros :", "heros:"),
        unicodedata.normalize("NFD", FRENCH),
    ],
    ids=range(9),
)
def test_how_a_file_was_typed_or_saved_changes_nothing(folder, saved):
    assert imported(folder, saved).files == imported(folder, FRENCH).files


def test_english_levels_with_mirror_headings(folder):
    text = f"# A comment\nid: one\nLevel: One\nContract: Trial\n{BODY}Mirror M':\n{BODY}"
    text += f"Mirror M'':\n{BODY}Spells:\n- Swap\n- Wake\n\nid: two\n{BODY}"
    one, two = records(imported(folder, text)).values()
    assert [each["name"] for each in one["mirrors"]] == ["M'", "M''"]
    assert (one["contract"], one["mirrors"][1]["spells"]) == ("trial", "Swap, Wake")
    assert two.keys() == {"id", "rooms", "heroes", "extra"}


def test_missing_and_colliding_ids_are_made_up(folder):
    folder.write_all(
        {
            "a.txt": f"Level: Same\n{BODY}Level: Same\n{BODY}",
            "b.txt": f"id: same\n{BODY}",
            "c.txt": f"id: SAME\n{BODY}",
            "deep/No name.md": BODY,
            "readme.md": "Levels for the game.",
        }
    )
    result = convert(folder.root)
    assert list(records(result)) == ["same-2", "same-3", "same", "same-4", "no-name"]
    assert "readme.md holds no level." in result.notes


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("Salles : A, Z,\n  D(1), E(»fue)\nHéros : Guerrier(1)", "unknown element"),
        ("Rooms: A, Z\n»Heores: Warrior(1)", "unknown key"),
        (BODY + "»Rooms: A, Z", "twice"),
        ("»Rooms: A, D(1)\nHeroes: Warrior(1)", "no `Z`"),
        ("»Level: Empty\nRooms: A, Z", "no hero"),
        (BODY + "(M') »Salles : A, Z, D(1)\n(M') Héros : Guerrier(1)", "has 3 rooms"),
        (BODY + "Variables: x = choix(1, N), y = »choix(3, {1, 2})", "only 2"),
        (BODY + "Constraints:\n- »dist(A, Z = 2", "never closed"),
        ("»Nothing to see.", "no level"),
    ],
)
def test_a_malformed_level_is_an_error_at_its_place(folder, text, phrase):
    with pytest.raises(ProjectError, match=phrase) as raised:
        imported(folder, text)
    assert places(raised.value.faults) == folder.marks


def test_a_malformed_level_does_not_stop_the_others(folder):
    folder.write_all({"bad.txt": "Rooms: A, Z, »Q\nHeroes: Warrior(1)", "good.txt": BODY})
    result = convert(folder.root)
    assert list(records(result)) == ["good"]
    assert places(result.warnings) == folder.marks


def test_a_wrapped_constraint_is_not_cut_down_to_a_known_one(folder):
    result = imported(folder, BODY + "Contraintes :\ndist(A, Z) = 1\nsi le héros est mort")
    assert records(result)["in"]["constraints"] == ["dist(A, Z) = 1 si le héros est mort"]


@pytest.mark.parametrize(
    ("french", "english"),
    [
        ("Les PV d'aucun héros ne doivent passer en dessous de 0.", "No hero goes below 0 HP"),
        ("Un et un seul héros doit avoir des PV négatifs", "Exactly one hero goes below 0 HP"),
        ("Chaque héros doit mourir en possession d'or.", "Every hero dies holding gold"),
        (
            "Tous les héros meurent avec exactement deux pièces d'or",
            "Every hero dies holding exactly 2 gold",
        ),
        (
            "Il existe une salle à distance 2 de A et de Z.",
            "Some room is at distance 2 from both A and Z",
        ),
        (
            "Il existe une salle S telle que dist(A, S) = dist(S, Z) = 3",
            "Some room is at distance 3 from both A and Z",
        ),
        ("Deux salles D sont à une distance de 3 l'une de l'autre", "Some two D rooms are 3 apart"),
        ("M' et M'' doivent être résolubles.", "(M', M'') The world is solvable"),
        ("Dans M', chaque héros meurt avec de l'or", "(M') Every hero dies holding gold"),
        ("Aucun héros ne doit avoir des PV négatifs ou nuls.", None),
        ("Un héros doit avoir des PV négatifs.", None),
        ("Aucun héros ne meurt avec de l'or.", None),
        ("Chaque héros meurt sans or.", None),
        ("Chaque héros meurt avec 2 pièces d'or.", None),
        ("Chaque héros meurt dans une pièce.", None),
        ("Les héros meurent dans l'ordre d'apparition.", None),
        ("Les héros ne meurent pas dans l'ordre inverse.", None),
        ("Deux salles D sont à distance au moins 3.", None),
        ("M' ou M'' est résoluble.", None),
        ("M' est résoluble sans sortilège.", None),
    ],
)
def test_french_is_recognised_only_when_it_is_sure(french, english):
    assert translated(french, ()) == english


@pytest.mark.parametrize(("joint", "count"), [(" et ", 2), (", ", 2), (" ou ", 1)])
def test_distances_on_one_line_are_parted_only_if_all_must_hold(folder, joint, count):
    text = "Niveau 1\nSalles : A, Z, D(1)\nHéros : 2 Guerriers(1)\n"
    text += f"Contrainte additionnelle : dist(A,Z) = 2{joint}dist(A,D) = 1\n"
    (level,) = records(imported(folder, text)).values()
    record = Reading(level).record
    assert (len(record["constraints"]), bool(record["unavailable"])) == (count, count == 1)
