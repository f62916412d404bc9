"""`site serve`: a server on the loopback address, whose pages reload themselves."""

import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from lorewright import signals, streams
from lorewright.cli import shared
from lorewright.faults import RefusalError
from lorewright_site.composing import Options
from lorewright_site.markup import tag
from lorewright_site.previewing import Preview

_LOOPBACK = "127.0.0.1"
_VERSION_PATH = "/.version"
_PAUSE = 0.3
_RELOADER = """<script>
setInterval(async () => {
  const answer = await fetch("%s").then((got) => got.text(), () => null);
  if (answer !== null && answer !== "%s") location.reload();
}, 500);
</script>"""
_PLAIN_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>lorewright</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,"><body style="font-family: system-ui; margin: 2rem">%s</body>"""


def serve_until_stopped(root: Path, options: Options, port: int) -> None:
    streams.stop_when_unread()
    with signals.until_stopped(), tempfile.TemporaryDirectory(prefix="lorewright-") as scratch:
        preview = Preview(root, options, Path(scratch))
        with serving(preview, port) as address:
            shared.say(f"Serving at {address} until Ctrl-C.")
            while True:
                began = time.monotonic()
                if (report := preview.refresh()) is not None:
                    seconds = time.monotonic() - began
                    outcome = (
                        "Waiting for an edit." if preview.problem else f"Built in {seconds:.1f} s."
                    )
                    shared.say(f"{report}\n{outcome}")
                time.sleep(_PAUSE)


@contextmanager
def serving(preview: Preview, port: int) -> Iterator[str]:
    """Gives the site's address."""
    try:
        server = ThreadingHTTPServer((_LOOPBACK, port), partial(_Handler, preview=preview))
    except OSError as error:
        raise RefusalError(f"port {port}: {error.strerror}; choose another with --port") from None
    with server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://{_LOOPBACK}:{server.server_port}/"
        finally:
            server.shutdown()


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, *arguments: Any, preview: Preview) -> None:
        self._preview = preview
        # A browser that reloads drops the requests that it had open.
        with suppress(ConnectionError):
            super().__init__(*arguments, directory=str(preview.folder))

    def do_HEAD(self) -> None:
        self.do_GET()

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        # Another name for this address would let a web page read the site.
        if self.headers.get("Host", "").partition(":")[0] not in (_LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif "%00" in path:
            self.send_error(HTTPStatus.NOT_FOUND)
        elif path == _VERSION_PATH:
            self._send(HTTPStatus.OK, "text/plain", self._version())
        elif path.endswith(("/", ".html")):
            self._send_page(urlsplit(self.path).path)
        elif self.command == "HEAD":
            super().do_HEAD()
        else:
            super().do_GET()

    def _version(self) -> str:
        # The scratch folder's name tells one run of the server from the next.
        return f"{self._preview.folder.parent.parent.name}.{self._preview.version}"

    def _send_page(self, path: str) -> None:
        reloader = _RELOADER % (_VERSION_PATH, self._version())
        file = Path(self.translate_path(path + "index.html" * path.endswith("/")))
        status = HTTPStatus.OK
        if (problem := self._preview.problem) is not None:
            title = "The content has errors" if self._preview.version else "One moment"
            page = _PLAIN_PAGE % (tag("h1", title) + tag("pre", problem, style="overflow: auto"))
        elif file.is_file():
            page = file.read_text(encoding="utf-8")
        else:
            home = tag("a", "Go to the home page.", href="/")
            status, page = HTTPStatus.NOT_FOUND, _PLAIN_PAGE % (tag("h1", "No such page") + home)
        self._send(status, "text/html", page.replace("</body>", f"{reloader}</body>"))

    def _send(self, status: HTTPStatus, sort: str, text: str) -> None:
        body = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", f"{sort}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *arguments: Any) -> None:
        """The terminal is for diagnostics."""
