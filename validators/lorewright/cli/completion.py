"""`lorewright completion`."""

import click
from click.shell_completion import get_completion_class

# Bash cuts `card:Axe` and `--format=json` into three words each, and replaces only the last.
_BASH_WHOLE_WORDS = """\
_lorewright_whole_words() {
    local line=${COMP_LINE:0:COMP_POINT} word words=()
    local typed=${line##*[[:space:]]}
    for word in "${COMP_WORDS[@]:0:COMP_CWORD+1}"; do
        if [[ ${#words[@]} == 0 || $line == [[:space:]]* ]]; then
            words+=("$word")
        else
            words[-1]+=$word
        fi
        line=${line#*"$word"}
    done
    local COMP_WORDS=("${words[@]}") COMP_CWORD=$((${#words[@]} - 1))
    _lorewright_completion "$1"
    local kept=${typed%"$2"}
    COMPREPLY=("${COMPREPLY[@]#"$kept"}")
}

complete -o nosort -F _lorewright_whole_words lorewright"""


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
    if shell == "bash":
        click.echo(_BASH_WHOLE_WORDS)
