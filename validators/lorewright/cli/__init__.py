"""The `lorewright` command. A subcommand's module is imported only when it runs."""

from errno import ELOOP
from importlib import import_module
from itertools import pairwise, takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lorewright import __version__
from lorewright.cli.memory import values_kept_until_exit

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# Name: module, and the line that `--help` shows without importing it. One with no module here is
# found by its entry point.
_COMMANDS = {
    "validate": ("validate", "Check the content, and report what is wrong."),
    "build": ("build", "Validate, then write the bundle."),
    "prove": ("prove", "Show that the content can be played: won, or reached."),
    "simulate": ("simulate", "Play many games with a bot, and check the balance."),
    "diff": ("diff", "Say what has changed since a git revision, and what it means."),
    "play": ("play", "Play a game in the terminal."),
    "replay": ("replay", "Play back a witness, a trace or a saved game."),
    "generate": ("generate", "Write a new dungeon level, proved solvable."),
    "explain": ("explain", "Explain a rule, or list them all."),
    "new": ("new", "Write a commented record that passes, to start from."),
    "refs": ("refs", "Show what uses a record and what it uses, or list the unused."),
    "rename": ("rename", "Change a record's id, and every reference to it."),
    "init": ("init", "Make a project of the data in a folder, or from a template."),
    "import": ("import_", "Convert another game's data into content."),
    "export": ("export", "Write part of the content as CSV, or schemas for an editor."),
    "lsp": ("lsp", "Serve an editor: diagnostics, completion, hover and rename."),
    "completion": ("completion", "Print the script that completes this command in a shell."),
    "ledger": (None, "Show each requirement's status, and check its evidence."),
    "site": (None, "Build the knowledge site, or serve it while you write."),
}
_PLUGIN = click.Option(
    ["--plugin"],
    multiple=True,
    expose_value=False,
    type=click.Path(readable=False),
    metavar="FILE",
    help="A Python file of rules or packs. May be given several times.",
)


def _load(name: str) -> Any:
    if module := _COMMANDS[name][0]:
        with values_kept_until_exit():
            return import_module(f"{__name__}.{module}").command
    from importlib.metadata import entry_points

    return entry_points(group="lorewright.commands")[name].load()


def _offer_plugins(command: click.Command) -> click.Command:
    """Every command takes the option. `resolve_command` acts on it before it is parsed."""
    if _PLUGIN not in command.params:
        command.params.append(_PLUGIN)
    for inner in command.commands.values() if isinstance(command, click.Group) else ():
        _offer_plugins(inner)
    return command


def _plugin_files(arguments: list[str]) -> list[Path]:
    words = list(takewhile(lambda word: word != "--", arguments))
    files = [file for word, file in pairwise(words) if word == "--plugin"]
    files += [word.partition("=")[2] for word in words if word.startswith("--plugin=")]
    return list(map(Path, files))


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            from lorewright.suggest import did_you_mean, near

            hint = did_you_mean(near(cmd_name, _COMMANDS))
            if hint and not ctx.resilient_parsing:
                ctx.fail(f"No such command {cmd_name!r}: {hint}")
            return None
        command = _offer_plugins(_load(cmd_name))
        if ctx and ctx.resilient_parsing:
            from lorewright.cli.words import offer_words

            offer_words(command)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        # A plugin may bring subcommands and choices, so it is loaded before they are parsed.
        if (files := _plugin_files(args)) and not ctx.resilient_parsing:
            from lorewright.project.installed import using_plugins

            ctx.with_resource(using_plugins(files))
        return super().resolve_command(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[CompletionItem]":
        """click's own would import every command, to ask for its help."""
        from click.shell_completion import CompletionItem

        names = (name for name in _COMMANDS if name.startswith(incomplete))
        commands = [CompletionItem(name, help=_COMMANDS[name][1]) for name in names]
        return commands + click.Command.shell_complete(self, ctx, incomplete)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in _COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except (Exception, SystemExit) as error:
            from lorewright.cli.shared import WRONG_CALL, complain
            from lorewright.project.installed import plugin_to_blame

            if isinstance(error, SystemExit) and not plugin_to_blame(error):
                raise
            # Before Python 3.13, pathlib hides a link that leads to itself in a RuntimeError.
            cause = error.__context__ if type(error) is RuntimeError else None
            complain(cause if isinstance(cause, OSError) and cause.errno == ELOOP else error)
            ctx.exit(WRONG_CALL)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="lorewright")
def main() -> None:
    """Check game content against its schemas, references and rules, and compile it to JSON.

    \b
    Example:
      lorewright init my-game --template cards
      lorewright validate my-game
    """


def run() -> None:
    """For a script that was installed with this as its entry point."""
    import_module("lorewright.__main__").run()
