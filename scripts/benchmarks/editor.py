"""Times `jlit lsp` on a long test. It has no peer, and each answer is timed from a keystroke before it."""

from __future__ import annotations

import json
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from .measure import BenchmarkError, processor_seconds
from .workloads import Tools, scaled, write

WARM_UPS = 5
Message = dict[str, Any]


class Editor:
    """Holds one test open, and types at the end of one of its checks."""

    def __init__(self, to_server: IO[bytes], from_server: IO[bytes], test: Path, line: int) -> None:
        self.to_server = to_server
        self.from_server = from_server
        self.document = {"uri": test.as_uri()}
        self.test = test
        self.lines = test.read_text().splitlines()
        self.line = line
        self.version = 0
        self.reviewed = -1
        self.last_id = 0
        trust = {"rootUri": test.parent.as_uri(), "initializationOptions": {"trusted": True}}
        capabilities = {"textDocument": {"publishDiagnostics": {"versionSupport": True}}}
        self.ask("initialize", {"capabilities": capabilities, **trust})
        opened = {**self.document, "languageId": "", "version": 0, "text": test.read_text()}
        self.send({"method": "textDocument/didOpen", "params": {"textDocument": opened}})

    def send(self, message: Message) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.to_server.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.to_server.flush()

    def receive(self) -> Message:
        header = self.from_server.readline()
        if not header:
            raise BenchmarkError("jlit lsp has ended")
        self.from_server.readline()
        message: Message = json.loads(self.from_server.read(int(header.partition(b":")[2])))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.reviewed = message["params"]["version"]
        return message

    def ask(self, method: str, params: Message) -> object:
        self.last_id += 1
        self.send({"id": self.last_id, "method": method, "params": params})
        while (answer := self.receive()).get("id") != self.last_id:
            pass
        if not answer.get("result"):
            raise BenchmarkError(f"{method} gave no answer: {answer}")
        return answer["result"]

    def question(self, method: str, line: int, column: int, **more: object) -> Callable[[], object]:
        params = {"textDocument": self.document, "position": {"line": line, "character": column}, **more}
        return lambda: self.ask(f"textDocument/{method}", params)

    def type_a_blank(self) -> None:
        self.version += 1
        end = {"line": self.line, "character": len(self.lines[self.line])}
        self.lines[self.line] += " "
        change = {"range": {"start": end, "end": end}, "text": " "}
        params = {"textDocument": {**self.document, "version": self.version}, "contentChanges": [change]}
        self.send({"method": "textDocument/didChange", "params": params})

    def save(self) -> None:
        write(self.test, self.lines)

    def replace_all(self, old: str, new: str) -> None:
        self.version += 1
        self.lines = [line.replace(old, new) for line in self.lines]
        change = {"text": "".join(f"{line}\n" for line in self.lines)}
        params = {"textDocument": {**self.document, "version": self.version}, "contentChanges": [change]}
        self.send({"method": "textDocument/didChange", "params": params})

    def await_diagnostics(self) -> None:
        while self.reviewed < self.version:
            self.receive()


def write_test(folder: Path, functions: int) -> Path:
    """Each function has five lines of code and five checks, as a generated test has."""
    code = ["define i32 @f{n}(i32 %x) {{", "  %a = add i32 %x, {n}", "  %b = mul i32 %a, %x", "  ret i32 %b", "}}"]
    checks = [
        "; CHECK-LABEL: define i32 @f{n}(",
        "; CHECK-SAME: i32 [[X:%.*]]) {{",
        "; CHECK-NEXT: [[A:%.*]] = add i32 [[X]], {n}",
        "; CHECK-NEXT: [[B:%.*]] = mul i32 [[A]], [[X]]",
        "; CHECK-NEXT: ret i32 [[B]]",
    ]
    body = (line.format(n=n) for n in range(functions) for line in checks + code)
    write(folder / "lit.toml", ['suffixes = [".ll"]'])
    write(folder / "long.ll", ["; RUN: grep -v '^;' %s | FileCheck %s --check-prefix=CHECK", *body])
    return folder / "long.ll"


def editor_rows(folder: Path, tools: Tools, size: float, runs: int) -> Iterator[str]:
    functions = scaled(1000, size)
    test = write_test(folder, functions)
    use = functions * 10 - 5  # The last function's `ret i32 [[B]]`.
    yield f"| editor: {functions * 10:,} lines | Answer | Processor time, with the diagnostics |\n|---|--:|--:|"
    with subprocess.Popen([tools.ours / "jlit", "--lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        editor = Editor(server.stdin, server.stdout, test, use)

        def row(name: str, question: Callable[[], object]) -> str:
            waits, work = [], []
            for _ in range(WARM_UPS + 5 * runs):
                start, busy = time.perf_counter(), processor_seconds(server.pid)
                editor.type_a_blank()
                question()
                waits.append(time.perf_counter() - start)
                editor.await_diagnostics()
                work.append(processor_seconds(server.pid) - busy)
            wait, processor = statistics.median(waits[WARM_UPS:]), statistics.mean(work[WARM_UPS:])
            return f"| {name} | {wait * 1000:.0f} ms | {processor * 1000:.0f} ms |"

        yield row("Diagnostics", editor.await_diagnostics)
        yield row("Colours of the whole file", editor.question("semanticTokens/full", 0, 0))
        yield row("Completion", editor.question("completion", use, 24))
        yield row("Definition", editor.question("definition", use, 24))
        yield row("References", editor.question("references", use, 2, context={"includeDeclaration": True}))
        yield row("Renaming a variable", editor.question("rename", use, 24, newName="PRODUCT"))
        yield row("Renaming a prefix", editor.question("rename", use, 2, newName="IR"))
        yield row("Hover on a RUN line", editor.question("hover", 0, 4))
        run = {"command": "jlit.run", "arguments": [{"uris": [test.as_uri()]}]}
        editor.save()
        if (verdict := editor.ask("workspace/executeCommand", run)) != "PASS":
            raise BenchmarkError(f"the editor's test ended as {verdict}")
        yield row("Diagnostics with a recheck", editor.await_diagnostics)
        yield row("Hover on a check", editor.question("hover", use, 4))
        editor.replace_all("]] = mul", "]] = sub")
        yield row(f"A recheck with {functions:,} mismatches", editor.await_diagnostics)
