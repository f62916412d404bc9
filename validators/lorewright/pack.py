"""What a pack declares: kinds, rules, importers and a template."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from lorewright.faults import Fault, Place
from lorewright.records import Record
from lorewright.values import Value, ValuePath

if TYPE_CHECKING:
    from lorewright.content import Content
    from lorewright.playing.table import Playable
    from lorewright.reading.source import Source
    from lorewright_engine import Bundle

Severity: TypeAlias = Literal["error", "warning"]
Check: TypeAlias = Callable[["Content"], Iterable[Fault]]

ANY_KIND = "*"


class Example(NamedTuple):
    """A passage of a small project that passes, and a way of writing it that fails.

    The project is the pack's template, with the `given` files added or replaced.
    """

    file: str
    failing: str
    passing: str
    given: Mapping[str, str] = {}


@dataclass(frozen=True)
class Rule:
    name: str
    severity: Severity
    # One line that says what is flagged, a blank line, then why it hurts and how to mend it.
    explanation: str
    example: Example | None = None
    # None when a stage of the pipeline reports it.
    check: Check | None = None
    # A general rule that stays silent about any record which this one reports.
    replaces: str | None = None
    # False when its faults mean that content went unread.
    adjustable: bool = True
    # False when content with this error is still safe to prove, simulate and play.
    stops_play: bool = True
    # The command that reports it. Only another's may depend on more than the project's files.
    command: str = "validate"

    @property
    def summary(self) -> str:
        return " ".join(self.explanation.partition("\n\n")[0].split())


def rule(
    name: str,
    severity: Severity,
    example: Example | None = None,
    *,
    replaces: str | None = None,
    stops_play: bool = False,
) -> Callable[[Check], Rule]:
    """Make a rule of a function. Its docstring is what `lorewright explain` prints."""
    from inspect import cleandoc

    return lambda check: Rule(
        name,
        severity,
        cleandoc(check.__doc__ or ""),
        example,
        check,
        replaces,
        stops_play=stops_play,
    )


class Translated(NamedTuple):
    """A record that was made from files in another format."""

    value: Value
    # The text that a path of the value came from. The empty path gives the record's own file.
    spans: Callable[[ValuePath], Place]


class Translator(NamedTuple):
    """Reads a format of a pack's own. It sees all such files at once, since they may link."""

    format: str
    extensions: Sequence[str]
    # It sees the ids of the kinds that come before its own, and its own pack's records of them.
    translate: Callable[[Sequence[Source], Content], tuple[list[Translated], list[Fault]]]
    # Matches a waiver's comment. Its group is what follows `lorewright:`.
    waiver_comment: str | None = None


class PackKind(NamedTuple):
    """A kind that a pack brings. `settings` are those of `kinds` in the project file."""

    name: str
    settings: Mapping[str, Value]
    # Faults of shape that JSON Schema cannot state. They default to the `schema` rule.
    check_shape: Callable[[Record], Iterable[Fault]] | None = None
    # The record as the bundle holds it, for defaults that a schema cannot state.
    finish: Callable[[Record], Value] | None = None
    # Turns shorthand into the full form, in place, once the record fits its schema.
    expand: Callable[[Record], Iterable[Fault]] | None = None
    translators: Sequence[Translator] = ()
    # JSONPath to maps of one entry, `{kind: id}`, which may name a record of any kind that the
    # project has. The key `ANY_KIND` stands for whichever kind has that id.
    open_refs: str | None = None
    # In place of `finish`, where what the bundle holds depends on the rest of the content.
    finish_among: Callable[[Content, Record], Value] | None = None
    # A few lines on a sound record, for an editor's hover. With none, its fields are shown.
    summary: Callable[[Content, Record], Sequence[str]] | None = None


@dataclass
class Imported:
    """What an importer made of its source. File names are relative to the content folder."""

    files: dict[str, str]
    notes: list[str]
    # Rules that the source cannot meet, each with the reason. A new project warns of them.
    softened: dict[str, str] = field(default_factory=dict)
    # What could not be carried over, each at its place in the source.
    warnings: list[Fault] = field(default_factory=list)


class ImportOption(NamedTuple):
    """A flag that may be given any number of times."""

    name: str
    metavar: str
    help: str


class Importer(NamedTuple):
    name: str
    help: str
    convert: Callable[[Path, Mapping[str, Sequence[str]]], Imported]
    options: Sequence[ImportOption] = ()


class Exporter(NamedTuple):
    """Writes some of the content as a table."""

    name: str
    help: str
    columns: Sequence[str]
    rows: Callable[[Bundle], Iterable[Sequence[str]]]


class Draft(NamedTuple):
    """What `lorewright new` writes for one record. Files are relative to the content folder."""

    # The record alone, as commented YAML.
    text: str
    # The file to make or add to. By default, the kind's settings decide.
    file: str | None = None
    # Other new files that the record needs.
    beside: Mapping[str, str] = {}


class Lever(NamedTuple):
    """A field that sets how strictly its record is checked. `diff` reports when it is eased."""

    kind: str
    # Field names, joined by dots.
    path: str
    # A `floor` is eased when it falls, and a `ceiling` when it rises. What `demands` is eased when
    # it loses an item, and what `exempts` when it gains one or is set. What `steers` only changes.
    sense: Literal["floor", "ceiling", "demands", "exempts", "steers"]
    # What easing it means, as a clause.
    meaning: str
    # What holds where the field is absent.
    usual: Value = None
    # For a floor or a ceiling in words: how each value starts, from the lowest.
    ranks: Sequence[str] = ()


class LostToSaves(NamedTuple):
    """Something that is not a record, that a saved game can hold, and that a change takes away."""

    # Each as `sort:name`, for programs.
    ids: Sequence[str]
    words: str


@dataclass(frozen=True, eq=False)
class Pack:
    name: str
    # Rises when the same bundle would play differently.
    rules_version: int = 1
    kinds: Sequence[PackKind] = ()
    rules: Sequence[Rule] = ()
    # Where the kinds' `schema` settings are looked up. In a plugin, it starts at the plugin's file.
    schemas: Path = Path()
    # The content folder of a small project that passes, for `init --template`.
    template: Path | None = None
    importers: Sequence[Importer] = ()
    exporters: Sequence[Exporter] = ()
    # Gives a new record as YAML, for a band of difficulty and a seed.
    generate: Callable[[int, int], str] | None = None
    # Gives a new record, for a kind and an id. With None, it is made from the kind's schema.
    draft: Callable[[Content, str, str], Draft | None] | None = None
    # A function, so that a run which plays nothing imports none of it.
    playables: Callable[[], Sequence[Playable]] | None = None
    # The text of the template's files that lie outside its content folder, by name.
    template_extras: Mapping[str, str] = field(default_factory=dict)
    levers: Sequence[Lever] = ()
    # The kinds whose records play differently in another order.
    ordered: Sequence[str] = ()
    # Its rules look only at its own kinds, and at what those name. An editor may then pass over
    # them after an edit elsewhere.
    keeps_to_itself: bool = False
    # False when no saved game holds the ids of its records.
    is_in_saves: bool = True
    # For `diff`, from the content before and after.
    lost_to_saves: Callable[[Content, Content], Iterable[LostToSaves]] | None = None


def builtin_schemas(folder: str) -> Path:
    from importlib import import_module

    return Path(import_module("lorewright_schemas").__path__[0], folder)
