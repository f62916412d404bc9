"""Reads the source folder. Files are known by what they hold, so either layout will do."""

from pathlib import Path, PurePosixPath

from lorewright.api import (
    Fault,
    FileTree,
    ProjectError,
    RefusalError,
    Related,
    Source,
    Value,
    listing,
    near,
    quote,
    read_source,
)
from lorewright.packs.cards.importing.game import Fields, Game, SourceWorld

_SECTIONS = {"cardTemplates": dict, "deckComposition": dict, "starterDeck": list, "worldId": str}
_TYPE_WORDS = {dict: "a map", list: "a list", str: "text"}


def read_game(source: Path) -> Game:
    """Raises ProjectError, with the place, for data that cannot be taken as it is."""
    folder = source if source.is_dir() else source.parent
    names = FileTree(folder).glob("**/*.[jJ][sS][oO][nN]") if source.is_dir() else [source.name]
    reader = _Reader()
    for name in names:
        if source.is_dir() and not (folder / name).resolve().is_relative_to(folder.resolve()):
            reader.skipped.append(name)
        else:
            reader.take(read_source(folder / name, name, "json"))
    if reader.faults:
        for fault in reader.faults:
            fault.rule = fault.rule or "schema"
        raise ProjectError(reader.faults)
    game = reader.game
    if not (game.worlds or game.shared or game.decks or game.pools):
        raise RefusalError(
            f"{source} has no JSON file with `cardTemplates`, `deckComposition` or `starterDeck`"
        )
    if reader.skipped:
        game.notes.append(f"Skipped, as not card data: {listing(reader.skipped)}.")
    return game


class _Reader:
    def __init__(self) -> None:
        self.game = Game()
        self.faults: list[Fault] = []
        self.skipped: list[str] = []
        self._first: dict[tuple[str, str], tuple[Source, tuple[str, ...]]] = {}

    def take(self, source: Source) -> None:
        self.faults += source.faults
        data = source.documents[0] if source.documents else None
        if source.faults:
            return
        if not source.documents:
            self.faults.append(Fault(source.whole(), "this file is empty", "restore or delete it"))
        elif not isinstance(data, dict) or not self._is_well_formed(source, data):
            self.skipped.append(source.name)
        elif data.keys() & {"cardTemplates", "deckComposition", "starterDeck"}:
            self._take_sections(source, dict(data))
        elif "pool" in source.name.lower() and all(isinstance(v, list) for v in data.values()):
            for name, cards in data.items():
                if self._is_new("pool", name, source, name):
                    self.game.pools[name] = cards
        else:
            self.skipped.append(source.name)

    def _is_well_formed(self, source: Source, data: Fields) -> bool:
        known = len(self.faults)
        for name, value in data.items():
            if name in _SECTIONS and not isinstance(value, _SECTIONS[name]):
                message = f"{quote(name)} must be {_TYPE_WORDS[_SECTIONS[name]]}"
                self.faults.append(Fault(source.at(name), message))
            elif name not in _SECTIONS and (meant := near(name, _SECTIONS.keys() - data.keys())):
                hint = f"did you mean {quote(meant[0])}?"
                self.faults.append(Fault(source.key_at(name), f"unknown field {quote(name)}", hint))
            elif name == "cardTemplates":
                for card in (card for card in value if not isinstance(value[card], dict)):
                    self.faults.append(Fault(source.at(name, card), "a card must be a map"))
        return len(self.faults) == known

    def _take_sections(self, source: Source, data: Fields) -> None:
        path = PurePosixPath(source.name)
        by_path = source.path.resolve().parent.name if path.stem == "cards" else path.stem
        name = data.pop("worldId", by_path)
        cards: dict[str, Value] = data.pop("cardTemplates", {})
        deck: Fields | None = {"cards": data.pop("starterDeck")} if "starterDeck" in data else None
        if deck and self._is_new("starter deck", name, source, "worldId"):
            self.game.decks[name] = deck
        if "deckComposition" in data:
            if self._is_new("world", name, source, "worldId"):
                self.game.worlds.append(SourceWorld(name, data, cards))
            return
        for card, fields in cards.items():
            if fields != self.game.shared.get(card):
                self._is_new("shared card", card, source, "cardTemplates", card)
                self.game.shared[card] = fields
        if data and deck:
            deck["extra"] = data
        elif data:
            self.game.notes.append(f"Not carried over from {source.name}: {listing(data)}.")

    def _is_new(self, noun: str, name: str, source: Source, *path: str) -> bool:
        first, first_path = self._first.setdefault((noun, name), (source, path))
        if first is not source:
            message = f"the {noun} {quote(name)} is defined twice"
            related = [Related(first.key_at(*first_path), "first defined here")]
            hint = "import one version of the data at a time"
            self.faults.append(
                Fault(source.key_at(*path), message, hint, related, rule="duplicate-id")
            )
        return first is source
