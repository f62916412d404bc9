"""What the pages of all dialogues share."""

from functools import cached_property, lru_cache

from lorewright.playing.catalogue import Subject
from lorewright.playing.touring import Seen
from lorewright_engine.dialogue import Story
from lorewright_site.packs.dialogue.relevance import Relevance
from lorewright_site.site import Site


class Staging:
    def __init__(self, site: Site) -> None:
        self._site = site
        self.story = Story(site.bundle)
        self.relevance = Relevance(self.story)

    @cached_property
    def sights(self) -> dict[str, list[Seen]]:
        """What `prove` says of each dialogue: the main claim, then each line and choice."""
        found: dict[str, list[Seen]] = {}
        campaign = Subject("campaign", self.story.campaign["id"], ())
        for seen in self._site.evidence.sights(campaign):
            found.setdefault(seen.sight.id, []).append(seen)
        return found


staging_of = lru_cache(maxsize=1)(Staging)
