"""Two sites, each built once, and one browser. Both are served under a base path."""

import json
import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from lorewright.cli import main
from lorewright.project.installed import load_pack
from support import REPOSITORY, Folder

# Names that mean something to HTML, Markdown, Mermaid, a template engine or a file system.
ODD_NAMES = [
    "<script>",
    "a|b",
    '"]',
    "../x",
    "<img src=x onerror=alert(1)>",
    "&amp; *b* `c` {{ d }} #35; $$e$$",
    "Rope",
    "rope",
]
# Each page indexes the whole site as it loads, which only the tests that search need wait for.
NO_INDEXING = """
if (location.search !== "?searching")
  window.Worker = class extends EventTarget { postMessage() {} };
"""
GUIDE = """\
---
title: From the front matter
---
Take [[card:<script>]] or [[card:a|b]], by LAMP-1. `LAMP-2` is code. <!-- a hidden remark -->

<script>alert(1)</script>

<!-- lorewright: allow unknown-reference -- the site must cope with a dead link -->
[gone](gone.md) ![nul](%00.png)

![far](https://example.invalid/far.png) [run](javascript:alert(1))
[the lamp](lamp.md) [below](#two-ways) ![near](../portraits/monk.svg)

!!! note "Mind"
    The LAMP-3 step.

[^1]: Footnoted.

## Two ways

| Left | Right |
|---|---|
| a | LAMP-2 |

```mermaid
sequenceDiagram
  Keeper->>Scout: Five coins
```

```mermaid
this is no diagram
```
"""


def invoke(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), env={"LOREWRIGHT_DEBUG": "1"})
    assert result.exception is None or isinstance(result.exception, SystemExit), result.exception
    return result


@pytest.fixture(scope="session")
def lorewright():
    """The command, in this process."""
    return invoke


@pytest.fixture(scope="session")
def odd_names():
    return ODD_NAMES


def write_odd_project(root):
    """The packs' templates, with odd names in cards, speakers, lines, choices and the ledger."""
    packs = ["cards", "dialogue", "ledger"]
    for name in packs:
        shutil.copytree(load_pack(name).template, root, dirs_exist_ok=True)
    folder = Folder(root).write_all(load_pack("ledger").template_extras)
    folder.write("lorewright.yaml", f"version: 1\npacks: {packs}\n")
    cards = "worlds/old-lighthouse/cards.yaml"
    gains = [{"kind": "GainCard", "template": name} for name in ODD_NAMES]
    sequence = json.dumps({"kind": "Sequence", "steps": gains})
    folder.edit(cards, "onDiscarded: {kind: Damage, amount: 2}", f"onDiscarded: {sequence}")
    for amount, name in enumerate(ODD_NAMES, 3):
        card = {"kind": "player", "flavor": name, "effect": {"kind": "Heal", "amount": amount}}
        folder.append(cards, f"  {json.dumps(name)}: {json.dumps(card)}\n")
    choices = [{"label": name, "then": [{"odd": name}]} for name in ODD_NAMES]
    dialogue = {
        "id": "odd",
        "title": ODD_NAMES[4],
        "script": [{"odd": "Well?", "choices": choices}],
    }
    dialogue["speakers"] = [{"id": "odd", "name": ODD_NAMES[4], "portrait": "monk"}]
    folder.write("dialogues/odd.json", json.dumps(dialogue))
    odd = [
        {"id": f"ODD-{n}", "title": name, "text": name, "status": "Unknown"}
        for n, name in enumerate(ODD_NAMES, 1)
    ]
    folder.write("ledger/requirements/odd.json", json.dumps(odd))
    return folder.write("knowledge/odd.md", GUIDE)


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield SimpleNamespace(folder=folder, address=f"http://127.0.0.1:{server.server_port}")
        server.shutdown()


def publish(host, root, name):
    out, source = host.folder / "deep" / name, host.folder / f"{name}-source"
    options = "--out", out, "--source", source, "--games", 6, "--jobs", 1
    result = invoke("site", "build", root, *options)
    assert result.exit_code == 0, result.output
    return SimpleNamespace(folder=out, source=source, address=f"{host.address}/deep/{name}/")


@pytest.fixture(scope="session")
def own_site(host):
    return publish(host, REPOSITORY, "own")


@pytest.fixture(scope="session")
def odd_site(host, tmp_path_factory):
    return publish(host, write_odd_project(tmp_path_factory.mktemp("odd")).root, "odd")


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("LOREWRIGHT_BROWSER") == "required" else pytest.skip
        give_up(f"there is no browser: none of {', '.join(names)} is on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        context = launched.new_context(reduced_motion="reduce")
        context.add_init_script(NO_INDEXING)
        yield context
        launched.close()


@pytest.fixture
def page(browser):
    """A tab. Its test fails on a console error, a dialog, a missing file or an outside request."""
    tab, faults = browser.new_page(), []

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:")):
            faults.append(request.url)

    tab.on("request", note_request)
    tab.on("response", lambda got: faults.append(got.url) if got.status >= 400 else None)
    tab.on("console", lambda said: faults.append(said.text) if said.type == "error" else None)
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    yield tab
    tab.close()
    assert faults == []
