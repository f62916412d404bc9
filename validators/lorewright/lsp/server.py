"""The protocol's side. Requests are answered one by one, in the order in which they came."""

import logging
import os
from collections.abc import Callable
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from lorewright import __version__
from lorewright.faults import RefusalError
from lorewright.lsp import completion, fixes, hover, navigation, renaming
from lorewright.lsp.asking import Question
from lorewright.lsp.checking import Checker
from lorewright.lsp.markup import Markup
from lorewright.lsp.positions import Positions
from lorewright.lsp.projects import OpenProject
from lorewright.lsp.workspace import Workspace
from lorewright.project.files import PROJECT_FILE
from lorewright.report.terminal import printable

Answer = TypeVar("Answer")

_log = logging.getLogger(__name__)


class _Protocol(LanguageServerProtocol):
    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        """pygls keeps no text for us: it also breaks lines where the protocol does not."""
        self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE](params)

    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls would leave a malformed request unanswered, and the editor waiting."""
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=error.to_response_error())
            raise


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("lorewright", __version__, protocol_cls=_Protocol)
        self.files = Workspace("utf-16")
        self.checker = Checker(self.files, self.text_document_publish_diagnostics)

    def report_server_error(self, error: Exception, source: Any) -> None:
        """The editor is told in the answer to its request, and needs no window too."""
        _log.warning("%s", error)

    def about(
        self, uri: str, answer: Callable[[OpenProject, str], Answer], is_urgent: bool = False
    ) -> Answer | None:
        """In a slow project, what `is_urgent` makes do with the last run that knew the file."""
        holder = self.files.holder(uri)
        last = holder[0].run if holder and is_urgent and self.checker.is_slow(holder[0]) else None
        if not (holder and last and holder[1] in last.files_read):
            self.checker.catch_up()
            holder = self.files.holder(uri)
        if holder is None:
            return None
        try:
            with holder[0].as_edited():
                return answer(*holder)
        except RefusalError as error:
            raise JsonRpcException(
                printable(str(error)), types.LSPErrorCodes.RequestFailed
            ) from None
        except Exception:
            if os.environ.get("LOREWRIGHT_DEBUG"):
                raise
            _log.exception("a request about %s failed", uri)
            return None

    def ask(
        self, params: Any, answer: Callable[[Question], Answer], is_urgent: bool = False
    ) -> Answer | None:
        def at_position(project: OpenProject, name: str) -> Answer | None:
            buffer = self.files.buffer(params.text_document.uri)
            holder = buffer or (project.run and project.run.sources.get(name))
            if not holder:
                return None
            positions = Positions(holder.text, project.columns(name))
            offset = positions.offset(params.position)
            return answer(Question(project, name, holder.text, positions, offset))

        return self.about(params.text_document.uri, at_position, is_urgent)

    def able(self, *path: str) -> Any:
        """One of the editor's capabilities, or None."""
        found: Any = self.client_capabilities
        for name in path:
            found = getattr(found, name, None)
        return found


def make_server() -> Server:
    server = Server()
    _follow_the_workspace(server)
    _follow_documents(server)
    _answer_requests(server)
    return server


def _follow_the_workspace(server: Server) -> None:
    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        encoding = server.workspace.position_encoding
        server.files.encoding = str(getattr(encoding, "value", encoding))
        uris = [folder.uri for folder in params.workspace_folders or ()]
        for uri in uris or filter(None, [server.workspace.root_uri]):
            server.files.add_folder(uri)

    @server.feature(types.INITIALIZED)
    def initialized(_: types.InitializedParams) -> None:
        server.checker.keep_looking()

    @server.feature(types.SHUTDOWN)
    def shutdown(_: None) -> None:
        server.checker.is_stopped = True

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def change_folders(params: types.DidChangeWorkspaceFoldersParams) -> None:
        for folder in params.event.removed:
            server.files.remove_folder(folder.uri)
        for folder in params.event.added:
            server.files.add_folder(folder.uri)
        server.checker.soon()

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def change_on_disk(params: types.DidChangeWatchedFilesParams) -> None:
        if any(change.uri.endswith(PROJECT_FILE) for change in params.changes):
            server.files.search_again()
        server.checker.look_again()


def _follow_documents(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        server.files.open(params.text_document)
        server.checker.edited(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        document = params.text_document
        server.files.change(document.uri, document.version, params.content_changes)
        server.checker.edited(document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        server.checker.edited(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        server.files.close(params.text_document.uri)
        server.checker.edited(params.text_document.uri)


def _answer_requests(server: Server) -> None:
    @server.feature(
        types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=list(' :"[{|!'))
    )
    def complete(params: types.CompletionParams) -> types.CompletionList | None:
        path = ("text_document", "completion", "completion_item", "documentation_format")
        markup = Markup(server.able(*path))
        return server.ask(params, lambda at: completion.complete(at, markup), is_urgent=True)

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def describe(params: types.HoverParams) -> types.Hover | None:
        markup = Markup(server.able("text_document", "hover", "content_format"))
        return server.ask(params, lambda at: hover.hover(at, markup))

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def define(params: types.DefinitionParams) -> list[types.Location] | None:
        return server.ask(params, navigation.definition)

    @server.feature(types.TEXT_DOCUMENT_REFERENCES)
    def find_references(params: types.ReferenceParams) -> list[types.Location] | None:
        with_definition = params.context.include_declaration
        return server.ask(params, lambda at: navigation.references(at, with_definition))

    @server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def prepare_rename(params: types.PrepareRenameParams) -> types.PrepareRenameResult | None:
        return server.ask(params, renaming.prepare)

    @server.feature(types.TEXT_DOCUMENT_RENAME)
    def rename(params: types.RenameParams) -> types.WorkspaceEdit | None:
        def planned(question: Question) -> types.WorkspaceEdit:
            change = renaming.rename(question, params.new_name)
            able = server.able("workspace", "workspace_edit")
            return renaming.workspace_edit(question.project, change, able)

        return server.ask(params, planned)

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(fixes.KINDS))
    def offer_fixes(params: types.CodeActionParams) -> list[types.CodeAction] | None:
        able = server.able("workspace", "workspace_edit")
        return server.about(
            params.text_document.uri,
            lambda project, name: fixes.actions(project, name, params, able),
        )

    @server.feature(types.WORKSPACE_SYMBOL)
    def find_symbols(params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
        server.checker.catch_up()
        return navigation.symbols(list(server.files.projects.values()), params.query)
