import pytest

from card_tables import Table, bundle_of, do, game_of, hazard, on_top, player, steps
from lorewright.packs.cards.playing.appraisal import Appraisal, Line
from lorewright.packs.cards.playing.heuristic import choose
from lorewright.packs.cards.playing.table import CardTable

RETURNING = hazard(
    5, onDiscarded=steps(on_top("H"), do("Draw", world=1)), onEndOfTurn=do("Damage", 2)
)
RECYCLING = player(steps(do("Heal", 1), do("Draw", player=1)))


@pytest.mark.parametrize("policy", ["heuristic", "lookahead"])
@pytest.mark.parametrize("card", [player(), RECYCLING])
def test_a_bot_ends_a_turn_that_could_go_on_for_ever(policy, card):
    bundle = bundle_of({"H": RETURNING, "P": card}, deck=["P"] * 8, acts=[["H"] * 4])
    ((world_id, world),) = bundle.records("world").items()
    table = CardTable(bundle, world_id, {"deck": world["starterDecks"][0]})
    state, _ = table.engine.start(1)
    bot = table.bot(policy, None, 1)
    for _ in range(70):
        if state.turn == 1 and state.status == "playing":
            table.engine.step(state, bot(state))
    assert state.turn == 2 or state.status != "playing"


@pytest.mark.parametrize(("keywords", "is_kept"), [(["Concealed:2"], True), ([], False)])
def test_a_source_of_light_is_prized_only_where_it_is_dark(keywords, is_kept):
    cards = {
        "Locker": hazard(1, onCleared=do("GainCard", template="Lamp")),
        "Mist": hazard(2, keywords),
        "Lamp": player(do("GainLight", 3)),
    }
    game = game_of(cards, acts=[["Locker", "Mist"]], deck=["Lamp"])
    state = Table(["Locker"], game=game).state
    action = choose(Appraisal(game.world, Line()), state, 0)
    assert action.kind == ("EndTurn" if is_kept else "DiscardHazard")
