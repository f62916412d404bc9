"""`lorewright completion`."""

import click
from click.shell_completion import get_completion_class


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(context: click.Context, shell: str) -> None:
    """Print the script that completes this command in a shell.

    \b
    Example:
      eval "$(lorewright completion bash)"      # in ~/.bashrc
      eval "$(lorewright completion zsh)"       # in ~/.zshrc, after compinit
      lorewright completion fish | source       # in ~/.config/fish/config.fish
    """
    completer = get_completion_class(shell)
    assert completer is not None
    click.echo(
        completer(context.find_root().command, {}, "lorewright", "_LOREWRIGHT_COMPLETE").source()
    )
