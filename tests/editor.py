"""A real client of `lorewright lsp`, over standard input and output. A `»` marks the cursor."""

import asyncio
import os
import sys
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path
from pytest_lsp import ClientServerConfig, client_capabilities

from lorewright.reading.text import LINE_BREAK
from support import MARK

_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}


class Editor:
    """Its methods wait for their answers, so tests need not be coroutines."""

    def __init__(self, like, folders=(), encoding="utf-16", options=()):
        self.wait = asyncio.new_event_loop().run_until_complete
        self.root, self.texts, self._encoding, self._version = None, {}, encoding, 0
        command = [sys.executable, "-m", "lorewright", "lsp", "--stdio", *options]
        config = ClientServerConfig(command, server_env={**os.environ, "LOREWRIGHT_DEBUG": "1"})
        self.client = self.wait(config.start())
        able = client_capabilities(like)
        able.general = types.GeneralClientCapabilities(position_encodings=[encoding])
        folders = [types.WorkspaceFolder(each.as_uri(), each.name) for each in folders]
        params = types.InitializeParams(able, workspace_folders=folders)
        self.server = self.wait(self.client.initialize_session(params)).capabilities

    def stop(self):
        self.wait(self.client.shutdown_session())
        self.wait(self.client.stop())

    def id(self, name):
        return types.TextDocumentIdentifier((self.root / name).as_uri())

    def name(self, uri):
        return Path(to_fs_path(uri)).relative_to(self.root).as_posix()

    def text(self, name):
        return self.texts.get(name) or (self.root / name).read_bytes().decode()

    def type(self, name, marked):
        """Opens the file if need be, and gives it this text. Returns the cursor's position."""
        text, uri = marked.replace(MARK, ""), self.id(name).uri
        self._version += 1
        if name in self.texts:
            self.change(name, types.TextDocumentContentChangeWholeDocument(text))
        else:
            item = types.TextDocumentItem(uri, "yaml", self._version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[name] = text
        lines = LINE_BREAK.split(marked.partition(MARK)[0])
        codec, size = _UNITS[self._encoding]
        return types.Position(len(lines) - 1, len(lines[-1].encode(codec)) // size)

    def change(self, name, change):
        document = types.VersionedTextDocumentIdentifier(self._version, self.id(name).uri)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def at(self, name, marked, new=None):
        """The file and the position of a passage, which may be given other text."""
        old = marked.replace(MARK, "")
        assert old in self.text(name)
        return self.id(name), self.type(name, self.text(name).replace(old, new or marked, 1))

    def close_all(self):
        for name in self.texts:
            self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.id(name)))
        self.texts = {}

    def ask(self, method, params):
        answer = self.client.protocol.send_request_async

        async def request():
            return await asyncio.wait_for(answer(method, params), 60)

        return self.wait(request())

    def symbols(self, query):
        return self.ask(types.WORKSPACE_SYMBOL, types.WorkspaceSymbolParams(query))

    def diagnostics(self, settle=True):
        """By file, each with the text that it marks. A request makes the server catch up."""
        if settle:
            self.symbols("no such id")
        ours = (uri for uri in self.client.diagnostics if uri.startswith(self.root.as_uri()))
        return {
            self.name(uri): [(each.code, self.under(uri, each.range)) for each in found]
            for uri in ours
            if (found := self.client.diagnostics[uri])
        }

    def until(self, condition):
        for _ in range(1_200):
            if condition():
                return
            self.wait(asyncio.sleep(0.05))
        raise AssertionError(self.diagnostics(settle=False))

    def offset(self, text, position):
        starts = [0, *(each.end() for each in LINE_BREAK.finditer(text))]
        codec, size = _UNITS[self._encoding]
        before = text[starts[position.line] :].encode(codec)[: position.character * size]
        return starts[position.line] + len(before.decode(codec))

    def under(self, uri, span):
        text = self.text(self.name(uri))
        return text[self.offset(text, span.start) : self.offset(text, span.end)]

    def places(self, locations):
        return [
            (self.name(e.uri), e.range.start.line + 1, self.under(e.uri, e.range))
            for e in locations
        ]

    def edited(self, name, edits):
        text = self.text(name)
        for edit in sorted(edits, key=lambda each: each.range.start, reverse=True):
            start, end = (self.offset(text, each) for each in (edit.range.start, edit.range.end))
            text = text[:start] + edit.new_text + text[end:]
        return text

    def apply(self, edit):
        """Edits go into buffers. A file that moves is saved first."""
        for uri, edits in (edit.changes or {}).items():
            self.type(self.name(uri), self.edited(self.name(uri), edits))
        for change in edit.document_changes or ():
            if isinstance(change, types.RenameFile):
                for name, text in self.texts.items():
                    (self.root / name).write_bytes(text.encode())
                self.close_all()
                (self.root / self.name(change.old_uri)).rename(
                    self.root / self.name(change.new_uri)
                )
            else:
                name = self.name(change.text_document.uri)
                self.type(name, self.edited(name, change.edits))
