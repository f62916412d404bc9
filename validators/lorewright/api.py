"""All that a pack may import from the core."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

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
from lorewright.graphs import components, reachable
from lorewright.limits import NESTING
from lorewright.pack import (
    ANY_KIND,
    Draft,
    Example,
    Exporter,
    Imported,
    Importer,
    ImportOption,
    Lever,
    LostToSaves,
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
from lorewright.project.files import Entry, FileTree
from lorewright.project.settings import Setting
from lorewright.reading.source import Source, read_source
from lorewright.reading.text import Lines
from lorewright.records import Record, Reference
from lorewright.schema.checking import read_checked
from lorewright.suggest import Names, choices_hint, did_you_mean, near
from lorewright.system import is_device_name, relative_name
from lorewright.values import Step, Value, ValuePath, copy_value, value_at, walk
from lorewright.wording import clipped, join, listing, numbered, plural, quote, with_hint

# What a pack's own command needs. Each is imported when it is first asked for.
if TYPE_CHECKING:
    from lorewright.cli import options
    from lorewright.cli.shared import (
        CONTENT_FAILS,
        diagnostics_text,
        print_report,
        run_or_exit,
        say,
    )
    from lorewright.diagnostics import Report
    from lorewright.pipeline.judge import in_order, judge
    from lorewright.pipeline.run import Run
    from lorewright.report.columns import padded
    from lorewright.report.json_report import diagnostic_json
    from lorewright.report.spreadsheet import csv_bytes
    from lorewright.report.terminal import paint, printable, wants_colour, width
    from lorewright.writing.atomic import replace_file

_FOR_COMMANDS = {
    "cli.shared": ("CONTENT_FAILS", "diagnostics_text", "print_report", "run_or_exit", "say"),
    "diagnostics": ("Report",),
    "pipeline.judge": ("in_order", "judge"),
    "pipeline.run": ("Run",),
    "report.columns": ("padded",),
    "report.json_report": ("diagnostic_json",),
    "report.spreadsheet": ("csv_bytes",),
    "report.terminal": ("paint", "printable", "wants_colour", "width"),
    "writing.atomic": ("replace_file",),
}

__all__ = [
    "ANY_KIND",
    "CONTENT_FAILS",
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
    "Entry",
    "Example",
    "Exhausted",
    "Exporter",
    "Fault",
    "FileTree",
    "ImportOption",
    "Imported",
    "Importer",
    "Lever",
    "Lines",
    "LostToSaves",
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
    "Report",
    "Rule",
    "Run",
    "Section",
    "Setting",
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
    "clipped",
    "components",
    "copy_value",
    "csv_bytes",
    "deferred",
    "diagnostic_json",
    "diagnostics_text",
    "did_you_mean",
    "in_order",
    "is_device_name",
    "join",
    "judge",
    "listing",
    "make_witness",
    "mean_interval",
    "near",
    "numbered",
    "options",
    "padded",
    "paint",
    "plural",
    "print_report",
    "printable",
    "quote",
    "reachable",
    "read_checked",
    "read_source",
    "relative_name",
    "replace_file",
    "rule",
    "run_or_exit",
    "say",
    "to_long_yaml",
    "to_yaml",
    "to_yaml_line",
    "value_at",
    "walk",
    "wants_colour",
    "width",
    "with_hint",
]


def deferred(module: str, function: str) -> Callable[..., Any]:
    """A function whose module is imported when it is called, so that `validate` does not pay."""
    return lambda *arguments: getattr(import_module(module), function)(*arguments)


def to_yaml(value: Value, block_depth: int = 1, spaced: tuple[int, ...] = ()) -> str:
    """Readable YAML. See `writing.yaml_text.block`, which is slow to import."""
    from lorewright.writing.yaml_text import block

    return block(value, block_depth, spaced)


def to_long_yaml(value: Value) -> str:
    """With no choice of layout, and fast enough for a whole game's text."""
    from lorewright.writing.yaml_lines import document

    return document(value)


def mean_interval(count: int, total: float, squares: float) -> tuple[float, float]:
    """The 95% interval of a mean. See `playing.intervals.mean`, which is slow to import."""
    from lorewright.playing.intervals import mean

    return mean(count, total, squares)


# Hidden from type checkers, which would otherwise accept any name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "options":
            return import_module("lorewright.cli.options")
        for module, names in _FOR_COMMANDS.items():
            if name in names:
                return getattr(import_module(f"lorewright.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def to_yaml_line(value: Value) -> str:
    """YAML on one line, which is also safe within `[...]` and `{...}`."""
    from lorewright.writing.yaml_text import flow

    return flow(value)
