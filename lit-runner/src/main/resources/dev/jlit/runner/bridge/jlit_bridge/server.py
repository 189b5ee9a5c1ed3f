"""Answers jlit's requests: one JSON object a line, after a first line of options."""

from __future__ import annotations

import json
import os
import sys

from jlit_bridge.session import Session
from lit.LitConfig import FatalError, LitConfig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Transcript:
    """What configs and their child processes print, in order with their diagnostics."""

    def __init__(self) -> None:
        if hasattr(os, "memfd_create"):
            self._file = os.memfd_create("output")
        else:
            import tempfile

            with tempfile.TemporaryFile() as file:
                self._file = os.dup(file.fileno())
        os.dup2(self._file, 1)
        os.dup2(self._file, 2)
        self._messages: list[tuple[str, str]] = []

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
        size = os.lseek(self._file, 0, os.SEEK_CUR)
        if size:
            os.lseek(self._file, 0, os.SEEK_SET)
            self._messages.append(("OUTPUT", os.read(self._file, size).decode(errors="replace")))
            os.lseek(self._file, 0, os.SEEK_SET)


def main() -> None:
    # The protocol moves to private descriptors, out of the reach of print() and input().
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as replies:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        options = json.loads(requests.readline())
        os.environ.update(options["temporaryFolderVariables"])
        transcript = Transcript()
        session = Session(LitConfig(options, transcript.add))
        for line in requests:
            reply = answer(session, json.loads(line))
            reply["messages"] = transcript.take()
            replies.write(json.dumps(reply).encode() + b"\n")
            replies.flush()
    # The tests have yet to run, so finalizers must not remove what a config made for them.
    os._exit(0)


def answer(session: Session, request: dict[str, Any]) -> dict[str, Any]:
    try:
        reply: dict[str, Any] = getattr(session, request.pop("op"))(**request)
    except FatalError as error:
        return {"error": error.message}
    except BaseException as error:
        from jlit_bridge.errors import describe

        return {"error": describe(error, session.current_file, session.lit_config)}
    return reply
