"""The line to jlit: one JSON object at a time, in both directions."""

from __future__ import annotations

import _thread
import json
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

_ENCODER = json.JSONEncoder(default=os.fspath)


class ScriptError(ValueError):
    """jlit's objection to a test's text. `line` is 0 if it concerns the whole file."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


class Transcript:
    """What configs and their child processes print, in order with their diagnostics."""

    def __init__(self) -> None:
        if hasattr(os, "memfd_create"):
            self.file = os.memfd_create("output")
        else:
            import tempfile

            with tempfile.TemporaryFile() as file:
                self.file = os.dup(file.fileno())
        self._messages: list[tuple[str, str]] = []

    def capture(self) -> None:
        os.dup2(self.file, 1)
        os.dup2(self.file, 2)

    def add(self, level: str, text: str) -> None:
        self._collect_output()
        self._messages.append((level, text))

    def take(self) -> list[tuple[str, str]]:
        self._collect_output()
        messages, self._messages = self._messages, []
        return messages

    def _collect_output(self) -> None:
        sys.stdout.flush()
        sys.stderr.flush()
        size = os.lseek(self.file, 0, os.SEEK_CUR)
        if size:
            os.lseek(self.file, 0, os.SEEK_SET)
            self._messages.append(("OUTPUT", os.read(self.file, size).decode(errors="replace")))
            os.lseek(self.file, 0, os.SEEK_SET)


class Channel:
    """Requests come in and replies go out. Before it replies, Python may make calls of its own."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes], transcript: Transcript) -> None:
        self.incoming = incoming
        self.outgoing = outgoing
        self.transcript = transcript
        self._turn = _thread.allocate_lock()
        self._process = os.getpid()
        transcript.capture()

    def receive(self) -> dict[str, Any] | None:
        """None once jlit has hung up."""
        line = self.incoming.readline()
        return json.loads(line.decode()) if line else None

    def send(self, message: dict[str, Any]) -> None:
        if os.getpid() != self._process:
            raise RuntimeError("lit.TestRunner cannot be used in a process that a format forked")
        message["messages"] = self.transcript.take()
        self.outgoing.write(_ENCODER.encode(message).encode() + b"\n")
        self.outgoing.flush()

    def call(self, service: str, arguments: dict[str, Any]) -> Any:
        with self._turn:
            self.send({"call": service, "arguments": arguments})
            answer = self.receive()
        if answer is None:
            raise SystemExit("jlit has ended")
        if "fault" in answer:
            raise ScriptError(answer["fault"], answer["line"])
        return answer.get("value")


# The server sets both before any config runs, and a worker replaces the channel with its own.
channel: Channel
options: dict[str, Any]


def call(service: str, **arguments: object) -> Any:
    """Has jlit do something, and returns its answer."""
    return channel.call(service, arguments)  # noqa: F821


def report(level: str, text: str) -> None:
    channel.transcript.add(level, text)  # noqa: F821
