import pytest

from card_tables import Table, do, game_of, hazard, player
from lorewright.api import CommandError
from lorewright.packs.cards.playing.view import CardView
from lorewright_engine.cards.model import Card

CARDS = {
    "Mist": hazard(2, ["Concealed:1"]),
    "Lamp": player(do("GainLight", 2)),
    "Torch": player(do("ThawCards", 1, heatCost=2)),
}


@pytest.fixture
def table():
    game = game_of(CARDS, onEndOfTurnPassive=do("GainHeat", 1))
    table = Table(["Mist", "Torch", "Lamp"], game=game, heat=2)
    lamp = table.state.hand.pop()
    table.state.hand.append(Card(lamp.id, lamp.template, frozen=2))
    return table


def test_the_board_shows_the_passive_the_dark_and_the_cold(table):
    shown = "\n".join(text for text, _ in CardView(table.game.world).board(table.state))
    for phrase in ("After each turn: gain 1 heat", "light 0", "too dark", "frozen for 2 turns"):
        assert phrase in shown


def test_a_prompt_names_its_cards_and_takes_only_those(table):
    view, prompts = CardView(table.game.world), []
    action = view.parse("1", lambda prompt: prompts.append(prompt) or "2", table.state)
    assert prompts == ["Thaw which: [2] Lamp (pick 0 to 1; 2 heat each; - for none)?"]
    assert action.thaw_ids == (table.state.hand[-1].id,)
    with pytest.raises(CommandError, match="nothing was done"):
        view.parse("1", lambda prompt: "A", table.state)
