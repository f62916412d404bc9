"""`lorewright explain`."""

import shutil
import textwrap
from collections.abc import Sequence
from pathlib import Path

import click

from lorewright.cli import options, shared
from lorewright.core_rules import CORE_RULES
from lorewright.faults import ProjectError, RefusalError
from lorewright.pack import Rule
from lorewright.pipeline.run import run_project
from lorewright.project.installed import all_packs, given_plugins
from lorewright.project.loading import find_root
from lorewright.project.plugins import PluginError
from lorewright.report.rule_pages import rule_text
from lorewright.suggest import did_you_mean, near
from lorewright.wording import quote


@click.command("explain")
@click.argument("name", required=False, metavar="[RULE]")
@options.project
def command(name: str | None, project: Path | None) -> None:
    """Explain a rule, with an example that fails and one that passes. With no RULE, list them.

    \b
    Example:
      lorewright explain unknown-reference
    """
    groups: dict[str, Sequence[Rule]] = {"Every project": CORE_RULES}
    groups |= {f"The {pack.name} pack": pack.rules for pack in all_packs()}
    groups |= {f"The plugin {each.origin.name}": each.rules for each in given_plugins()}
    rules = {rule.name: rule for group in groups.values() for rule in group}
    if name not in rules:
        own = [rule for rule in _project_rules(project) if rule.name not in rules]
        groups["This project"] = own
        rules |= {rule.name: rule for rule in own}
    if name is None:
        text = "\n\n".join(_table(title, group) for title, group in groups.items() if group)
    elif name in rules:
        text = rule_text(rules[name])
    else:
        hint = did_you_mean(near(name, rules)) or "`lorewright explain` lists the rules"
        raise RefusalError(f"unknown rule {quote(name)}: {hint}")
    shared.say_lines(*text.split("\n"))


def _project_rules(project: Path | None) -> list[Rule]:
    if project:
        return list(shared.run_or_exit(find_root(project)).rules.values())
    # The built-in rules can be explained with no project, or with a broken one.
    try:
        return list(run_project(find_root(Path())).rules.values())
    except PluginError:
        raise
    except (RefusalError, ProjectError):
        return []


def _table(title: str, rules: Sequence[Rule]) -> str:
    width = max(80, shutil.get_terminal_size((120, 24)).columns)
    rows = [
        textwrap.fill(
            rule.summary,
            width,
            initial_indent=f"  {rule.name:<22} {rule.severity:<8} ",
            subsequent_indent=" " * 34,
        )
        for rule in rules
    ]
    return "\n".join([f"{title}:", *rows])
