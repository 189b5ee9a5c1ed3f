"""Runs each test of a Python format in a fork of the process that has loaded the configs.

Formats change `test.config` as they go, so tests cannot share a process. Each line from jlit starts
with a worker's number: an unknown number starts a worker, and the number alone kills it. Each line
to jlit starts with the number of the worker that said it.
"""

from __future__ import annotations

import _thread
import contextlib
import gc
import json
import os
import selectors
import signal

from jlit_bridge import host
from jlit_bridge.jobs import perform
from jlit_bridge.session import Session
from lit.util import killProcessAndChildren

# A worker's own children may keep its pipe open, so its end is also looked for this often.
_POLL_SECONDS = 0.2
_SOON_SECONDS = 0.002

# The default, epoll, is costly to set up for a single wait.
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)


def serve(session: Session) -> None:
    """Returns when jlit hangs up, which it also does by dying."""
    # jlit answers Ctrl-C, and then lets the atexit handlers run.
    signal.signal(signal.SIGINT, lambda *_: None)
    host.channel.send({"forks": hasattr(os, "fork")})
    if hasattr(os, "fork"):
        gc.freeze()  # A collection in a worker would copy all the pages that it shares.
        _Relay(session).run()
        return
    while request := host.channel.receive():
        host.channel.send(perform(session, request, shares_process=True))


class _Lines:
    """Cuts what a descriptor delivers into lines."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self.is_open = True
        self._rest = bytearray()

    def read(self) -> list[bytes]:
        chunk = os.read(self.descriptor, 1 << 20)
        self.is_open = bool(chunk)
        self._rest += chunk
        if b"\n" not in chunk:
            return []
        *lines, self._rest = self._rest.split(b"\n")
        return [bytes(line) for line in lines]


class _Worker:
    def __init__(self, pid: int, requests: int, replies: int, transcript: host.Transcript) -> None:
        self.pid = pid
        self.requests = requests
        self.replies = _Lines(replies)
        self.transcript = transcript

    def tell(self, line: bytes) -> None:
        with contextlib.suppress(BrokenPipeError), open(self.requests, "wb", closefd=False) as pipe:
            pipe.write(line + b"\n")

    def kill(self) -> None:
        killProcessAndChildren(self.pid)
        with contextlib.suppress(OSError):
            os.killpg(self.pid, signal.SIGKILL)

    def ending(self) -> str | None:
        """How it ended, if it has."""
        try:
            pid, status = os.waitpid(self.pid, os.WNOHANG)
        except ChildProcessError:
            return "ended"
        if not pid:
            return None
        if os.WIFSIGNALED(status):
            return f"was killed by signal {os.WTERMSIG(status)}"
        return f"exited with status {os.WEXITSTATUS(status)}"

    def close(self) -> None:
        for descriptor in (self.requests, self.replies.descriptor, self.transcript.file):
            os.close(descriptor)


class _Relay:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._jlit = _Lines(host.channel.incoming.fileno())
        self._workers: dict[bytes, _Worker] = {}
        # Nobody writes to it. Workers see it close when this process dies.
        self._lifeline = os.pipe()

    def run(self) -> None:
        try:
            while self._jlit.is_open:
                self._step()
        except BrokenPipeError:
            pass
        finally:
            for worker in self._workers.values():
                worker.kill()

    def _step(self) -> None:
        talking = {n: w.replies for n, w in self._workers.items() if w.replies.is_open}
        pause = _POLL_SECONDS if len(talking) == len(self._workers) else _SOON_SECONDS
        with _Selector() as selector:
            for number, lines in (*talking.items(), (b"", self._jlit)):
                selector.register(lines.descriptor, selectors.EVENT_READ, number)
            ready = selector.select(pause if self._workers else None)
        for key, _ in ready:
            if key.data:
                self._pass_on(key.data, talking[key.data].read())
            else:
                for line in self._jlit.read():
                    self._obey(line)
        for number, worker in list(self._workers.items()):
            if ending := worker.ending():
                self._bury(number, ending)

    def _obey(self, line: bytes) -> None:
        number, _, text = line.partition(b" ")
        worker = self._workers.get(number)
        if worker and text:
            worker.tell(text)
        elif worker:
            worker.kill()
        elif text.startswith(b'{"op"'):
            try:
                self._workers[number] = self._fork(text)
            except OSError as error:
                self._say(number, {"ended": f"could not start: {error}", "messages": []})

    def _pass_on(self, number: bytes, lines: list[bytes]) -> None:
        host.channel.outgoing.writelines(number + b" " + line + b"\n" for line in lines)
        host.channel.outgoing.flush()

    def _say(self, number: bytes, message: dict[str, object]) -> None:
        self._pass_on(number, [json.dumps(message).encode()])

    def _bury(self, number: bytes, ending: str) -> None:
        worker = self._workers.pop(number)
        os.set_blocking(worker.replies.descriptor, False)
        with contextlib.suppress(BlockingIOError):
            while worker.replies.is_open:
                self._pass_on(number, worker.replies.read())
        if not ending.endswith("status 0"):
            with contextlib.suppress(OSError):
                os.killpg(worker.pid, signal.SIGKILL)
        self._say(number, {"ended": ending, "messages": worker.transcript.take()})
        worker.close()

    def _fork(self, request: bytes) -> _Worker:
        transcript = host.Transcript()
        down, up = os.pipe(), os.pipe()
        pid = os.fork()
        if pid == 0:
            status = 1
            try:
                for descriptor in (down[1], up[0]):
                    os.close(descriptor)
                self._leave_parent()
                with open(down[0], "rb") as incoming, open(up[1], "wb") as outgoing:
                    host.channel = host.Channel(incoming, outgoing, transcript)
                    host.channel.send(perform(self._session, json.loads(request)))
                status = 0
            finally:
                os._exit(status)
        os.close(down[0])
        os.close(up[1])
        return _Worker(pid, down[1], up[0], transcript)

    def _leave_parent(self) -> None:
        os.setpgid(0, 0)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for worker in self._workers.values():
            worker.close()
        host.channel.incoming.close()
        host.channel.outgoing.close()
        os.close(self._lifeline[1])
        _thread.start_new_thread(self._end_with_parent, ())

    def _end_with_parent(self) -> None:
        os.read(self._lifeline[0], 1)
        os.killpg(0, signal.SIGKILL)
