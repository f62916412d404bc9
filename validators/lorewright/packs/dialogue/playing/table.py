"""A campaign, or one dialogue, as the core plays it."""

from lorewright.api import (
    CommandError,
    Playable,
    Setup,
    Table,
    Tour,
    View,
    choices_hint,
    quote,
    with_hint,
)
from lorewright.packs.dialogue.line_ids import MADE_UP
from lorewright.packs.dialogue.playing.setups import as_report
from lorewright.packs.dialogue.playing.view import StoryView
from lorewright_engine import Bundle, BundleError
from lorewright_engine.dialogue import Story, StoryGame


class StoryTable(Table):
    engine: StoryGame
    uses_seed = False
    wording = frozenset({"text", "label", "lineId", "name", "portrait"})

    def __init__(self, bundle: Bundle, dialogue: str | None, setup: Setup) -> None:
        story, settings = Story(bundle), dict(setup)
        entry = settings.pop("entry", None) if dialogue else None
        if dialogue and entry is not None and story.node(dialogue, entry) is None:
            nodes = [
                node["id"]
                for node in story.dialogues[dialogue]["nodes"]
                if not node["id"].startswith(MADE_UP)
            ]
            hint = choices_hint(entry, nodes, "nodes")
            raise BundleError(with_hint(f"it has no node {quote(entry)}", hint))
        try:
            self.engine = StoryGame(story, dialogue, as_report(story, settings), entry)
        except CommandError as error:
            raise BundleError(str(error)) from None

    def view(self) -> View:
        return StoryView(self.engine)


def _campaign_ids(bundle: Bundle) -> list[str]:
    """Dialogues make a campaign even where no file gives it settings."""
    story = Story(bundle)
    return [story.campaign["id"]] if story.dialogues or story.themes else []


def _tour(bundle: Bundle, only: str | None, steps: int) -> Tour:
    from lorewright.packs.dialogue.playing.tour import tour

    return tour(Story(bundle), only, steps)


CAMPAIGNS = Playable(
    "campaign",
    policies=(),
    setups=None,
    table=lambda bundle, _, setup: StoryTable(bundle, None, setup),
    ids=_campaign_ids,
    tour=lambda bundle, _, steps: _tour(bundle, None, steps),
)
DIALOGUES = Playable("dialogue", (), None, StoryTable, is_a_part=True, tour=_tour)
