"""`lorewright site`."""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

import click

from lorewright.cli import options, playing, shared
from lorewright.faults import RefusalError
from lorewright.system import command_line
from lorewright.wording import join, plural

# Each module, with the requirement of the `site` extra that brings it.
NEEDS = {
    "markdown_it": "markdown-it-py>=3,<5",
    "mermaidx": "mermaidx>=0.10,<0.11",
    "mkdocs": "mkdocs>=1.6,<2",
    "material": "mkdocs-material>=9.6,<10",
}

_title_option = click.option(
    "--title", metavar="TEXT", help="The site's name.  [default: the README's, or the folder's]"
)
_games_option = playing.games_option("for each bar or point of a chart.", 200)


@click.group("site")
def command() -> None:
    """Build the knowledge site, or serve it while you write.

    \b
    Example:
      lorewright site build --title "My game"
      lorewright site serve
    """


@command.command("build")
@options.path
@options.out_folder("site", "the site")
@options.out_folder("site-source", "its Markdown and mkdocs.yml", "--source")
@_title_option
@_games_option
@options.results
@playing.jobs_option
@options.strict()
def build(
    root: Path,
    out: Path | None,
    source: Path | None,
    title: str | None,
    games: int,
    results: tuple[Path, ...],
    jobs: int,
    strict: bool,
) -> None:
    """Validate, then write the site. On errors, the old site is left as it was.

    \b
    Example:
      lorewright site build --title "My game" --out build/public
    """
    require_the_extra()
    from lorewright_site.composing import Options, compose
    from lorewright_site.evidence import Memory
    from lorewright_site.output import refuse_unless_replaceable, write_site

    out = options.chosen_folder(out, root, "site")
    source = options.chosen_folder(source, root, "site-source", "--source")
    refuse_unless_replaceable(out, source)
    run = shared.run_or_exit(root)
    shared.print_report(run.report, root, "text", strict)
    if not run.report.passes(strict):
        _give_up()
    files, remarks = compose(run, Options(title, games, jobs, results), Memory())
    for remark in remarks:
        shared.say_lines(str(remark))
    if strict and any(each.is_warning for each in remarks):
        _give_up()
    pages = plural(sum(name.endswith(".md") for name in files), "page")
    # Worked out first, since the current folder may be inside the old site.
    outcome = f"Built {pages} in {shared.shown(out)}, from the Markdown in {shared.shown(source)}."
    write_site(files, out, source)
    shared.say_lines(outcome)


@command.command("serve")
@options.path
@options.number("--port", "0 takes any free port.", 0, 65535, default=8000)
@_title_option
@_games_option
@playing.jobs_option
def serve(root: Path, port: int, title: str | None, games: int, jobs: int) -> None:
    """Show the site to this machine alone, and reload it after each edit.

    \b
    Example:
      lorewright site serve --port 8001
    """
    require_the_extra()
    from lorewright_site.composing import Options
    from lorewright_site.serving import serve_until_stopped

    serve_until_stopped(root, Options(title, games, jobs), port)


def require_the_extra() -> None:
    if missing := [module for module in NEEDS if find_spec(module) is None]:
        names = join(NEEDS[module].partition(">")[0] for module in missing)
        install = command_line(sys.executable, "-m", "pip", "install", *NEEDS.values())
        raise RefusalError(
            f"the site needs {names}, from lorewright's `site` extra. To install it: {install}"
        )


def _give_up() -> NoReturn:
    shared.say("No site was built.")
    raise click.exceptions.Exit(shared.CONTENT_FAILS)
