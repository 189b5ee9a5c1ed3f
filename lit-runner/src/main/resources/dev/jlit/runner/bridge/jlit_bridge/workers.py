"""Runs the tests of Python formats in forks of the process that has loaded the configs.

That process only starts and ends the workers. Each of them talks to jlit over pipes of its own.
"""

from __future__ import annotations

import _thread
import contextlib
import gc
import os
import signal

from jlit_bridge import host
from jlit_bridge.jobs import perform
from jlit_bridge.session import Session
from lit.util import killProcessAndChildren

TYPE_CHECKING = False
if TYPE_CHECKING:
    from io import BufferedReader, BufferedWriter
    from typing import Any


def serve(session: Session) -> None:
    """Returns when jlit hangs up, which it also does by dying."""
    # jlit answers Ctrl-C, and then lets the atexit handlers run.
    signal.signal(signal.SIGINT, lambda *_: None)
    host.channel.send({"forks": hasattr(os, "fork")})
    if hasattr(os, "fork"):
        gc.freeze()  # A collection in a worker would copy all the pages that it shares.
        _Parent(session).run()
    else:
        _work(session)


def _work(session: Session) -> None:
    while job := host.channel.receive():
        host.channel.send(perform(session, job))


def _open_pipe(path: str, flags: int) -> int:
    """Does not wait for the other end, since jlit may have died."""
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor


def _kill_group(pid: int) -> None:
    with contextlib.suppress(OSError):
        os.killpg(pid, signal.SIGKILL)


class _Parent:
    """Its public methods, `run` aside, are jlit's requests."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._transcripts: dict[int, host.Transcript] = {}
        # Nobody writes to it. Workers see it close when this process dies.
        self._lifeline = os.pipe()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)

    def run(self) -> None:
        try:
            while request := host.channel.receive():
                host.channel.send(getattr(self, request.pop("op"))(**request))
        except BrokenPipeError:
            pass
        finally:
            for pid in list(self._transcripts):
                self.kill(pid)

    def fork(self, requests: str, replies: str) -> dict[str, Any]:
        try:
            with contextlib.ExitStack() as pipes:
                incoming = pipes.enter_context(open(requests, "rb", opener=_open_pipe))
                outgoing = pipes.enter_context(open(replies, "wb", opener=_open_pipe))
                transcript = host.Transcript()
                pid = os.fork()
                if pid == 0:
                    self._become_worker(incoming, outgoing, transcript)
        except OSError as error:
            return {"error": str(error)}
        self._transcripts[pid] = transcript
        return {"pid": pid}

    def kill(self, pid: int) -> dict[str, Any]:
        """Ends a worker with all that it has started."""
        killProcessAndChildren(pid)
        _kill_group(pid)
        return self.bury(pid)

    def bury(self, pid: int) -> dict[str, Any]:
        """Tells how a worker that has hung up came to end."""
        os.kill(pid, signal.SIGKILL)
        status = self._reap(pid)
        if status:
            _kill_group(pid)
        if os.WIFSIGNALED(status):
            return {"ended": f"was killed by signal {os.WTERMSIG(status)}"}
        return {"ended": f"exited with status {os.WEXITSTATUS(status)}"}

    def dismiss(self) -> dict[str, Any]:
        """Ends the idle workers. What finished tests left running is their own affair."""
        for pid in self._transcripts:
            os.kill(pid, signal.SIGKILL)
        for pid in list(self._transcripts):
            self._reap(pid)
        return {}

    def _reap(self, pid: int) -> int:
        """Waiting also makes the worker's time count as ours."""
        _, status = os.waitpid(pid, 0)
        transcript = self._transcripts.pop(pid)
        for level, text in transcript.take():
            host.report(level, text)
        os.close(transcript.file)
        return status

    def _become_worker(self, incoming: BufferedReader, outgoing: BufferedWriter, transcript: host.Transcript) -> None:
        status = 1
        try:
            self._leave_parent()
            # jlit learns of a worker's end from its pipe, so no fork of the worker may hold that.
            os.register_at_fork(after_in_child=incoming.raw.close)
            os.register_at_fork(after_in_child=outgoing.raw.close)
            host.channel = host.Channel(incoming, outgoing, transcript)
            _work(self._session)
            status = 0
        finally:
            os._exit(status)

    def _leave_parent(self) -> None:
        os.setpgid(0, 0)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for transcript in self._transcripts.values():
            os.close(transcript.file)
        host.channel.incoming.close()
        host.channel.outgoing.close()
        os.close(self._lifeline[1])
        _thread.start_new_thread(self._end_with_parent, ())

    def _end_with_parent(self) -> None:
        os.read(self._lifeline[0], 1)
        os.killpg(0, signal.SIGKILL)
