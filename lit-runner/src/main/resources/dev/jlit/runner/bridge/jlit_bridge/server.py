"""Answers jlit's requests, which follow a first line of options."""

from __future__ import annotations

import _thread
import atexit
import os
import sys

from jlit_bridge import host, own_lit
from jlit_bridge.session import Session
from lit.LitConfig import FatalError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def main() -> None:
    # The protocol moves to private descriptors, out of the reach of print() and input().
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as replies:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        host.channel = channel = host.Channel(requests, replies, host.Transcript())
        host.options = channel.receive() or os._exit(0)
        marker = _hide_marker()
        # The path of a launcher such as llvm-lit, as it was when that handed over.
        handed = os.environ.pop("JLIT_LAUNCHER_PATH", "").split(os.pathsep)
        sys.path[1:] = dict.fromkeys(filter(None, [*handed, *sys.path[1:]]))
        sys.meta_path.append(own_lit.Finder)
        session = Session()
        handlers = atexit._ncallbacks()
        try:
            while (request := channel.receive()) and request["op"] != "serve":
                reply = answer(session, request)
                has_background = atexit._ncallbacks() > handlers or _thread._count() > 0
                reply["stays"] = session.has_code_to_run or has_background
                channel.send(reply)
            if request:
                from jlit_bridge.workers import serve

                os.environ.update(host.options["temporaryFolderVariables"], **marker)
                serve(session)
        finally:
            if atexit._ncallbacks() > handlers:
                atexit._run_exitfuncs()
                channel.send({})
        os._exit(0)


def _hide_marker() -> dict[str, str]:
    """It differs in each run, and libc++ caches its probes by `os.environ`. Programs still inherit it."""
    marker = {name: os.environ.pop(name) for name in ["JLIT_SCOPE"] if name in os.environ}
    for name, value in marker.items():
        os.putenv(name, value)
    return marker


def answer(session: Session, request: dict[str, Any]) -> dict[str, Any]:
    try:
        reply: dict[str, Any] = getattr(session, request.pop("op"))(**request)
    except FatalError as error:
        return {"error": error.message}
    except BaseException as error:
        from jlit_bridge.errors import describe

        return {"error": describe(error, session.current_file, session.lit_config)}
    return reply
