"""`lorewright site`."""

import shlex
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

import click

from lorewright.cli import playing, shared
from lorewright.faults import RefusalError
from lorewright.project.files import OUTPUT_FOLDER
from lorewright.project.loading import find_root
from lorewright.report.terminal import printable
from lorewright.wording import join, plural

# Each module, with the requirement of the `site` extra that brings it.
NEEDS = {
    "markdown_it": "markdown-it-py>=3,<5",
    "mermaidx": "mermaidx>=0.10,<0.11",
    "mkdocs": "mkdocs>=1.6,<2",
    "material": "mkdocs-material>=9.6,<10",
}

_path_argument = click.argument("path", default=".", type=shared.path_type)
_title_option = click.option(
    "--title", metavar="TEXT", help="The site's name.  [default: the README's, or the folder's]"
)
_games_option = click.option(
    "--games",
    type=click.IntRange(1, 10**6),
    default=200,
    show_default=True,
    metavar="N",
    help="Simulated games behind each bar of a chart.",
)


@click.group("site")
def command() -> None:
    """Build the knowledge site, or serve it while you write.

    \b
    Example:
      lorewright site build --title "My game"
      lorewright site serve
    """


@command.command("build")
@_path_argument
@click.option(
    "--out",
    type=shared.path_type,
    metavar="DIR",
    help=f"Where the site goes.  [default: {OUTPUT_FOLDER}/site in the project]",
)
@click.option(
    "--source",
    type=shared.path_type,
    metavar="DIR",
    help=f"Where its Markdown and mkdocs.yml go.  [default: {OUTPUT_FOLDER}/site-source]",
)
@_title_option
@_games_option
@click.option(
    "--results",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    metavar="FILE",
    help="JUnit XML, or a folder of it, so that the ledger shows which tests passed.",
)
@playing.jobs_option
@shared.strict_option
def build(
    path: Path,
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

    root = find_root(path)
    out = out or _default_folder(root, "site", "--out")
    source = source or _default_folder(root, "site-source", "--source")
    refuse_unless_replaceable(out, source)
    run = shared.run_or_exit(root)
    shared.print_report(run.report, root, "text", strict)
    if not run.report.passes(strict):
        _give_up()
    files, remarks = compose(run, Options(title, games, jobs, results), Memory())
    for remark in remarks:
        shared.say(printable(str(remark)))
    if strict and any(each.is_warning for each in remarks):
        _give_up()
    pages = plural(sum(name.endswith(".md") for name in files), "page")
    # Worked out first, since the current folder may be inside the old site.
    outcome = f"Built {pages} in {shared.shown(out)}, from the Markdown in {shared.shown(source)}."
    write_site(files, out, source)
    shared.say(printable(outcome))


@command.command("serve")
@_path_argument
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    metavar="N",
    help="0 takes any free port.",
)
@_title_option
@_games_option
@playing.jobs_option
def serve(path: Path, port: int, title: str | None, games: int, jobs: int) -> None:
    """Show the site to this machine alone, and reload it after each edit.

    \b
    Example:
      lorewright site serve --port 8001
    """
    require_the_extra()
    from lorewright_site.composing import Options
    from lorewright_site.serving import serve_until_stopped

    serve_until_stopped(find_root(path), Options(title, games, jobs), port)


def require_the_extra() -> None:
    if missing := [module for module in NEEDS if find_spec(module) is None]:
        names = join(NEEDS[module].partition(">")[0] for module in missing)
        install = shlex.join([sys.executable, "-m", "pip", "install", *NEEDS.values()])
        raise RefusalError(
            f"the site needs {names}, from lorewright's `site` extra. To install it: {install}"
        )


def _give_up() -> NoReturn:
    shared.say("No site was built.")
    raise click.exceptions.Exit(shared.CONTENT_FAILS)


def _default_folder(root: Path, name: str, option: str) -> Path:
    folder = root / OUTPUT_FOLDER / name
    if not folder.resolve().is_relative_to(root):
        raise RefusalError(f"{folder} leads outside the project: name a folder with {option}")
    return folder
