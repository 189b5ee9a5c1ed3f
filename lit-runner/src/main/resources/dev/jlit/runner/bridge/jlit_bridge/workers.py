"""Runs the tests of Python formats in forks of the process that has loaded the configs.

Each line from jlit starts with a worker's number: a job for an unknown number starts a worker, and
the number alone kills it. Each line to jlit starts with the number of the worker that said it.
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


def serve(session: Session) -> None:
    """Returns when jlit hangs up, which it also does by dying."""
    # jlit answers Ctrl-C, and then lets the atexit handlers run.
    signal.signal(signal.SIGINT, lambda *_: None)
    host.channel.send({"forks": hasattr(os, "fork")})
    if hasattr(os, "fork"):
        gc.freeze()  # A collection in a worker would copy all the pages that it shares.
        _Relay(session).run()
    else:
        _work(session)


def _work(session: Session) -> None:
    while job := host.channel.receive():
        host.channel.send(perform(session, job))


class _Lines:
    """Cuts what a descriptor delivers into lines."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self.is_open = True
        self._rest = bytearray()

    def read(self) -> list[bytes]:
        chunk = os.read(self.descriptor, 1 << 16)
        self.is_open = bool(chunk)
        self._rest += chunk
        if b"\n" not in chunk:
            return []
        *lines, self._rest = self._rest.split(b"\n")
        return [bytes(line) for line in lines]


class _Worker:
    def __init__(self, pid: int, requests: int, replies: int, transcript: host.Transcript) -> None:
        self.pid = pid
        self.requests = open(requests, "wb")  # noqa: SIM115
        self.replies = _Lines(replies)
        self.transcript = transcript
        self.is_idle = False

    def tell(self, line: bytes) -> None:
        self.is_idle = False
        with contextlib.suppress(BrokenPipeError):
            self.requests.write(line + b"\n")
            self.requests.flush()

    def kill(self) -> None:
        killProcessAndChildren(self.pid)
        with contextlib.suppress(OSError):
            os.killpg(self.pid, signal.SIGKILL)

    def dismiss(self) -> None:
        """What finished tests left running is their own affair. Waiting makes its time count as ours."""
        if self.is_idle:
            os.kill(self.pid, signal.SIGKILL)
        else:
            self.kill()
        os.waitpid(self.pid, 0)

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
        self.requests.raw.close()  # Without a flush, which a dead worker would refuse.
        os.close(self.replies.descriptor)
        os.close(self.transcript.file)


class _Relay:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._jlit = _Lines(host.channel.incoming.fileno())
        self._workers: dict[bytes, _Worker] = {}
        # Nobody writes to it. Workers see it close when this process dies.
        self._lifeline = os.pipe()
        # A worker's own children may keep its pipe open, so a signal tells of its end.
        self._signals, wakeup = os.pipe()
        os.set_blocking(wakeup, False)
        signal.set_wakeup_fd(wakeup)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        self._selector = selectors.DefaultSelector()
        for descriptor in (self._jlit.descriptor, self._signals):
            self._selector.register(descriptor, selectors.EVENT_READ)

    def run(self) -> None:
        try:
            while self._jlit.is_open:
                self._step()
        except BrokenPipeError:
            pass
        finally:
            for worker in self._workers.values():
                with contextlib.suppress(OSError):
                    worker.dismiss()

    def _step(self) -> None:
        for key, _ in self._selector.select():
            if key.data:
                self._hear(key.data)
            elif key.fd == self._signals:
                os.read(self._signals, 1 << 16)
                for number, worker in list(self._workers.items()):
                    if ending := worker.ending():
                        self._bury(number, ending)
                return  # The other events may be those of the buried.
            else:
                for line in self._jlit.read():
                    self._obey(line)

    def _hear(self, number: bytes) -> None:
        worker = self._workers[number]
        if lines := worker.replies.read():
            worker.is_idle = not lines[-1].startswith(b'{"call"')
            self._pass_on(number, lines)
        elif not worker.replies.is_open:
            self._selector.unregister(worker.replies.descriptor)

    def _obey(self, line: bytes) -> None:
        number, _, text = line.partition(b" ")
        worker = self._workers.get(number)
        if worker and text:
            worker.tell(text)
        elif worker:
            worker.kill()
        elif text.startswith(b'{"op"'):
            try:
                worker = self._workers[number] = self._fork()
            except OSError as error:
                self._say(number, {"ended": f"could not start: {error}", "messages": []})
            else:
                self._selector.register(worker.replies.descriptor, selectors.EVENT_READ, number)
                worker.tell(text)

    def _pass_on(self, number: bytes, lines: list[bytes]) -> None:
        host.channel.outgoing.writelines(number + b" " + line + b"\n" for line in lines)
        host.channel.outgoing.flush()

    def _say(self, number: bytes, message: dict[str, object]) -> None:
        self._pass_on(number, [json.dumps(message).encode()])

    def _bury(self, number: bytes, ending: str) -> None:
        worker = self._workers[number]
        os.set_blocking(worker.replies.descriptor, False)
        try:
            while worker.replies.is_open:
                self._hear(number)
        except BlockingIOError:
            self._selector.unregister(worker.replies.descriptor)
        if not ending.endswith("status 0"):
            with contextlib.suppress(OSError):
                os.killpg(worker.pid, signal.SIGKILL)
        self._say(number, {"ended": ending, "messages": worker.transcript.take()})
        self._workers.pop(number).close()

    def _fork(self) -> _Worker:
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
                    _work(self._session)
                status = 0
            finally:
                os._exit(status)
        os.close(down[0])
        os.close(up[1])
        return _Worker(pid, down[1], up[0], transcript)

    def _leave_parent(self) -> None:
        os.setpgid(0, 0)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        signal.set_wakeup_fd(-1)
        for worker in self._workers.values():
            worker.close()
        host.channel.incoming.close()
        host.channel.outgoing.close()
        os.close(self._lifeline[1])
        _thread.start_new_thread(self._end_with_parent, ())

    def _end_with_parent(self) -> None:
        os.read(self._lifeline[0], 1)
        os.killpg(0, signal.SIGKILL)
