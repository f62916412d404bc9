"""The checks that a change weakens. Where that cannot be told, a check is said to have changed."""

from collections.abc import Mapping

from lorewright.comparing.base import Base
from lorewright.comparing.checks import kinds, levers, rules, silencing
from lorewright.comparing.checks.easing import Easing, changed
from lorewright.pipeline.run import Run
from lorewright.wording import quote

__all__ = ["Easing", "eased_checks"]


def eased_checks(base: Base, head: Run, renames: Mapping[str, str]) -> list[Easing]:
    """Those that are surely weaker come first."""
    found = [changed("plugin", f"the plugin {quote(n)} changed") for n in base.changed_plugins]
    if base.fault:
        found.append(changed("project", "any check may have changed: the base cannot be loaded"))
    if before := base.run:
        found += silencing.waivers(before, head, renames)
        found += silencing.baseline(before, head, renames)
        found += silencing.severities(before, head)
        found += kinds.eased_settings(before.content.project, head.content.project)
        found += rules.eased_rules(before.content, head.content)
        found += levers.eased_levers(before.content, head.content)
    return sorted(found, key=lambda each: not each.is_weaker)
