"""`lorewright lsp`."""

import logging
import sys
from contextlib import redirect_stdout

import click

from lorewright import signals
from lorewright.lsp.server import make_server
from lorewright.pipeline.run import room_to_recurse


@click.command("lsp")
# Editors add this by themselves.
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)
def command() -> None:
    """Serve an editor, over standard input and output.

    The editor starts this. It finds the projects in the editor's folders, and those of the files
    that are opened.

    \b
    Example:
      lorewright lsp
    """
    # It writes nothing, and its library would first wait for more input.
    signals.end_at_once()
    logging.basicConfig(level=logging.WARNING, format="lorewright: %(message)s")
    # It logs a traceback for each request that is rightly refused.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    server, channel = make_server(), sys.stdout.buffer
    # A plugin that prints must not break the protocol. The limit of recursion is raised for
    # good, since it is shared: a thread that put it back would cut another short.
    with redirect_stdout(sys.stderr), room_to_recurse():
        server.start_io(sys.stdin.buffer, channel)
    if not server.checker.is_stopped:
        raise click.exceptions.Exit(1)
