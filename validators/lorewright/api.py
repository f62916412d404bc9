"""All that a pack may import from the core."""

from lorewright.content import Content
from lorewright.faults import (
    AddFields,
    Fault,
    Place,
    ProjectError,
    RefusalError,
    Related,
    Witnessed,
)
from lorewright.limits import NESTING
from lorewright.pack import (
    Draft,
    Example,
    Exporter,
    Imported,
    Importer,
    ImportOption,
    Pack,
    PackKind,
    Rule,
    Translated,
    Translator,
    builtin_schemas,
    rule,
)
from lorewright.playing.table import (
    Ask,
    Balance,
    BotTable,
    Budget,
    Claim,
    CommandError,
    Exhausted,
    Notice,
    Playable,
    Playthrough,
    Section,
    Setup,
    Sight,
    Table,
    Tally,
    Tour,
    View,
    make_witness,
)
from lorewright.project.files import FileTree
from lorewright.reading.source import Source, read_source
from lorewright.reading.text import Lines
from lorewright.records import Record, Reference
from lorewright.schema.checking import read_checked
from lorewright.suggest import Names, choices_hint, did_you_mean, near
from lorewright.values import Step, Value, ValuePath, copy_value, value_at, walk
from lorewright.wording import join, listing, plural, quote

__all__ = [
    "NESTING",
    "AddFields",
    "Ask",
    "Balance",
    "BotTable",
    "Budget",
    "Claim",
    "CommandError",
    "Content",
    "Draft",
    "Example",
    "Exhausted",
    "Exporter",
    "Fault",
    "FileTree",
    "ImportOption",
    "Imported",
    "Importer",
    "Lines",
    "Names",
    "Notice",
    "Pack",
    "PackKind",
    "Place",
    "Playable",
    "Playthrough",
    "ProjectError",
    "Record",
    "Reference",
    "RefusalError",
    "Related",
    "Rule",
    "Section",
    "Setup",
    "Sight",
    "Source",
    "Step",
    "Table",
    "Tally",
    "Tour",
    "Translated",
    "Translator",
    "Value",
    "ValuePath",
    "View",
    "Witnessed",
    "builtin_schemas",
    "choices_hint",
    "copy_value",
    "did_you_mean",
    "join",
    "listing",
    "make_witness",
    "mean_interval",
    "near",
    "plural",
    "quote",
    "read_checked",
    "read_source",
    "rule",
    "to_yaml",
    "value_at",
    "walk",
]


def to_yaml(value: Value, block_depth: int = 1, spaced: tuple[int, ...] = ()) -> str:
    """Readable YAML. See `writing.yaml_text.block`, which is slow to import."""
    from lorewright.writing.yaml_text import block

    return block(value, block_depth, spaced)


def mean_interval(count: int, total: float, squares: float) -> tuple[float, float]:
    """The 95% interval of a mean. See `playing.intervals.mean`, which is slow to import."""
    from lorewright.playing.intervals import mean

    return mean(count, total, squares)
