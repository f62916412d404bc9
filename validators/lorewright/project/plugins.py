"""Makes packs of other people's code, and names that code when it fails."""

import importlib.util
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from lorewright.faults import Fault, Place, RefusalError, Related
from lorewright.pack import Check, Pack, Rule
from lorewright.wording import quote

if TYPE_CHECKING:
    from lorewright.content import Content

_RULE_NAME = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")


class PluginError(RefusalError):
    """A plugin raised, or is not one. Nothing may pass on the strength of it."""


def frames_of(error: BaseException) -> list[tuple[str, int | None]]:
    """The file and line of each call that the error came up through, outermost first."""
    from traceback import extract_tb

    return [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]


class Origin(NamedTuple):
    """Where a plugin's code is."""

    # What messages call it: its file as it was given, or its entry point.
    name: str
    # Its one file, or the folder of its package.
    code: Path

    def holds(self, file: str) -> bool:
        return Path(file).is_relative_to(self.code)

    def failure(self, error: BaseException, doing: str = "") -> PluginError:
        frames = frames_of(error)
        said = str(error)
        if isinstance(error, SyntaxError):
            frames.append((error.filename or "", error.lineno))
            said = error.msg
        lines = [f" at {Path(file).name}:{line}" for file, line in frames if self.holds(file)]
        cause = f"{type(error).__name__}: {said}".removesuffix(": ")
        where = doing + "".join(lines[-1:])
        return PluginError(f"the plugin {self.name} failed{where}: {cause}")

    @contextmanager
    def running(self, doing: str) -> Iterator[None]:
        """What it prints must not spoil a report, and `sys.exit(0)` must not pass the run."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except (KeyboardInterrupt, PluginError):
            raise
        except BaseException as error:
            raise self.failure(error, f" {doing}") from error

    def refusal(self, problem: str) -> PluginError:
        return PluginError(f"the plugin {self.name} {problem}")


class Plugin(NamedTuple):
    origin: Origin
    packs: Sequence[Pack]
    # The rules that are in none of its packs.
    rules: Sequence[Rule]


def load_file(path: Path) -> Plugin:
    origin = Origin(str(path), path.resolve())
    if not path.is_file():
        raise origin.refusal("is not a file")
    # Worker processes must find a plugin's classes under the same name.
    name = "lorewright_plugin_" + re.sub(r"\W", "_", str(origin.code.with_suffix("")))
    spec = importlib.util.spec_from_file_location(name, origin.code)
    if spec is None or path.suffix != ".py":
        raise origin.refusal("is not a Python file, ending in `.py`")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    with origin.running("to load"):
        # Compiled afresh, so that no `__pycache__` is left in the project, or trusted there.
        exec(compile(origin.code.read_bytes(), os.fspath(origin.code), "exec"), vars(module))
    return plugin_of(module, origin)


def plugin_of(found: object, origin: Origin) -> Plugin:
    """From a pack, a rule, a list of those, or a module that has some at its top level."""
    items = list(found) if isinstance(found, list | tuple) else [found]
    if isinstance(found, ModuleType):
        items = [each for name, each in vars(found).items() if not name.startswith("__")]
        items += [item for each in items if isinstance(each, list | tuple) for item in each]
    items = list({id(each): each for each in items}.values())
    with origin.running("to load"):
        packs = [each for each in items if isinstance(each, Pack)]
        packed = {id(rule) for pack in packs for rule in pack.rules}
        rules = [each for each in items if isinstance(each, Rule) and id(each) not in packed]
        if not packs and not rules:
            raise origin.refusal("has no rule and no pack: put `@rule(...)` above a function")
        guarded = [_guarded(rule, origin) for rule in rules]
        return Plugin(origin, [_adopted(pack, origin) for pack in packs], guarded)


def _adopted(pack: Pack, origin: Origin) -> Pack:
    from lorewright.project.settings import Setting
    from lorewright.reading.source import Source
    from lorewright.schema.checking import project_schema, setting_faults

    for kind in pack.kinds:
        setting = Setting(dict(kind.settings), Source(origin.name, origin.code).whole())
        problems = [] if "files" in kind.settings else ["it has no `files`"]
        for fault in setting_faults(project_schema("kind"), setting, "it"):
            problems.append(fault.message + f" ({fault.hint})" * isinstance(fault.hint, str))
        if problems:
            raise origin.refusal(f"declares the kind {quote(kind.name)} wrongly: {problems[-1]}")
    folder = origin.code if origin.code.is_dir() else origin.code.parent
    return replace(
        pack,
        rules=[_guarded(rule, origin) for rule in pack.rules],
        schemas=folder / pack.schemas,
        template=folder / pack.template if pack.template else None,
    )


def _guarded(rule: Rule, origin: Origin) -> Rule:
    if not isinstance(rule, Rule):
        raise origin.refusal(f"lists {rule!r} as a rule: put `@rule(...)` above it")
    if not _RULE_NAME.fullmatch(rule.name):
        raise origin.refusal(f"has a rule {quote(rule.name)}: use lower-case words joined by `-`")
    if rule.severity not in ("error", "warning"):
        raise origin.refusal(f"gives {quote(rule.name)} a severity other than error or warning")
    explanation = rule.explanation or f"A rule of the plugin {origin.name}."
    check = _guarded_check(rule.name, rule.check, origin) if rule.check else None
    return replace(rule, explanation=explanation, check=check)


def _guarded_check(name: str, check: Check, origin: Origin) -> Check:
    def guarded(content: "Content") -> list[Fault]:
        with origin.running(f"in its rule {quote(name)}"):
            faults = list(check(content))
            if not all(map(_is_well_formed, faults)):
                raise TypeError("a rule yields `Fault(record.at(...), message)`, and nothing else")
        return faults

    return guarded


def _is_well_formed(fault: object) -> bool:
    return (
        isinstance(fault, Fault)
        and isinstance(fault.place, Place)
        and isinstance(fault.message, str)
        and (isinstance(fault.hint, str | None) or callable(fault.hint))
        and all(isinstance(r, Related) and isinstance(r.place, Place) for r in fault.related)
    )
