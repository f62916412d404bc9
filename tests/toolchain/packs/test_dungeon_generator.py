import json
from statistics import mean

from lorewright.packs.dungeon.solving.generating import BANDS, as_yaml, generate


def test_generated_levels_validate_and_their_own_solutions_win(folder):
    folder.write("lorewright.yaml", "version: 1\npacks: [dungeon]\n")
    for band, seed in ((band, seed) for band in BANDS for seed in range(1, 4)):
        folder.write(f"levels/{band}-{seed}.yaml", as_yaml(band, seed))
    assert folder.rules() == []
    # With this budget there is no search.
    claims = json.loads(folder.run("prove", "--budget", "1", "--format", "json").stdout)["claims"]
    assert [(each["verdict"], each["warning"]) for each in claims] == [("proved", None)] * 12


def test_difficulty_rises_with_the_band_and_layouts_vary():
    made = [[generate(band, seed).difficulty for seed in range(4, 7)] for band in BANDS]
    shares = [mean(each.share for each in band) for band in made]
    assert shares == sorted(set(shares), reverse=True)
    assert [{len(each.casts) for each in band} for band in made] == [{0}, {0}, {1}, {2}]
    assert len({frozenset(each.layout.positions) for band in made for each in band}) > 8


def test_the_command_is_repeatable_and_replaces_nothing(folder):
    printed = folder.run("generate", "--band", "1", "--seed", "9").stdout
    assert folder.run("generate", "--band", "1", "--seed", "9", "--out", "a.yaml").returncode == 0
    assert folder.read("a.yaml") == printed
    assert folder.run("generate", "--band", "1", "--out", "a.yaml").returncode == 2
    assert folder.run("generate", "--band", "5").returncode == 2
