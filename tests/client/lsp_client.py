"""A client of a language server, written on the package of the crate lsp-types."""

import itertools
import json
from dataclasses import dataclass
from typing import IO, Any, TypeVar

import lsp_wire as lsp
from lsp_wire import codecs
from lsp_wire.base import Codec, Model

T = TypeVar("T")


class Transport:
    """JSON-RPC over a server's standard input and output."""

    def __init__(self, reader: IO[bytes], writer: IO[bytes]) -> None:
        self._reader, self._writer, self._ids = reader, writer, itertools.count()

    def notify(self, method: str, params: Model | None = None, **more: int) -> None:
        given = {"params": params.to_dict()} if params else {}
        body = json.dumps({"jsonrpc": "2.0", "method": method, **given, **more})
        self._writer.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
        self._writer.flush()

    def request(self, method: str, params: Model | None, result: Codec[T]) -> T:
        self.notify(method, params, id=(number := next(self._ids)))
        answer = self._receive(id=number, method=None)
        if "error" in answer:
            raise RuntimeError(answer["error"]["message"])
        return result.from_dict(answer["result"])

    def wait_for(self, method: str, params: Codec[T]) -> T:
        return params.from_dict(self._receive(method=method)["params"])

    def _receive(self, **wanted: object) -> Any:
        """Return the next message that has these keys, and skip the others."""
        while True:
            lines = itertools.takewhile(bytes.strip, self._reader)
            headers = dict(line.split(b": ") for line in lines)
            message = json.loads(self._reader.read(int(headers[b"Content-Length"])))
            if all(message.get(key) == value for key, value in wanted.items()):
                return message


@dataclass
class Review:
    server: lsp.InitializeResult
    diagnostics: list[lsp.Diagnostic]
    actions: list[lsp.CodeActionOrCommand]
    formatting: list[lsp.TextEdit]


def review(rpc: Transport, uri: lsp.Uri, text: str) -> Review:
    """Ask a server what is wrong with a Python file, and how to mend and format it."""
    hello = lsp.InitializeParams(capabilities=lsp.ClientCapabilities())
    server = rpc.request("initialize", hello, codecs.InitializeResult)
    rpc.notify("initialized", lsp.InitializedParams())

    item = lsp.TextDocumentItem(uri=uri, language_id="python", version=1, text=text)
    opened = lsp.DidOpenTextDocumentParams(text_document=item)
    rpc.notify("textDocument/didOpen", opened)
    found = rpc.wait_for(
        "textDocument/publishDiagnostics", codecs.PublishDiagnosticsParams
    ).diagnostics

    document = lsp.TextDocumentIdentifier(uri=uri)
    context = lsp.CodeActionContext(
        diagnostics=found, only=[lsp.CodeActionKind.QUICKFIX]
    )
    actions = rpc.request(
        "textDocument/codeAction",
        lsp.CodeActionParams(
            text_document=document, range=found[0].range, context=context
        ),
        codecs.of(list[lsp.CodeActionOrCommand] | None),
    )

    options = lsp.FormattingOptions(tab_size=4, insert_spaces=True)
    edits = rpc.request(
        "textDocument/formatting",
        lsp.DocumentFormattingParams(text_document=document, options=options),
        codecs.of(list[lsp.TextEdit] | None),
    )

    rpc.request("shutdown", None, codecs.of(None))
    rpc.notify("exit")
    return Review(server, found, actions or [], edits or [])
