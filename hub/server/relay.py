"""Bytes between an SSH channel and a pty. Each way is held back while its far end is slow."""

import asyncio
import os
import select
import socket
import termios
from contextlib import suppress
from multiprocessing.connection import Connection
from time import monotonic

import asyncssh

from hub.ui.terminal.flow_control import ANSWER
from hub.ui.terminal.tty import pass_keys_through

MOST_UNSENT = 16 * 1024
RETRY = 0.05


class Relay:
    def __init__(self, channel: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel, self._loop = channel, asyncio.get_running_loop()
        self._near, far = os.openpty()
        self.far_end = Connection(far)
        """For the child process, in a wrapper that `multiprocessing` can hand over."""
        self.last_key = monotonic()
        self._typed = bytearray()
        self._retry: asyncio.TimerHandle | None = None
        self._closed = False
        self._link = _watch_socket(channel.get_extra_info("socket"))
        pass_keys_through(far)
        os.set_blocking(self._near, False)
        self._resume_output()

    def resize(self, columns: int, rows: int) -> None:
        if not self._closed:
            termios.tcsetwinsize(self._near, (rows, columns))

    def type(self, data: bytes) -> None:
        if data.replace(ANSWER.encode(), b""):
            self.last_key = monotonic()
        if not self._closed:
            self._typed += data
            self._forward_keys()

    def flush(self) -> None:
        """Pass on the last that an ended child wrote, however slow the link. A pty holds little."""
        with suppress(OSError):
            while not self._closed and (data := self._read()):
                self._channel.write(data)

    def close(self) -> None:
        """The child gets a hang-up."""
        if not self._closed:
            self._closed = True
            if self._retry:
                self._retry.cancel()
            self._loop.remove_reader(self._near)
            self._loop.remove_writer(self._near)
            os.close(self._near)
            self.far_end.close()

    def _forward_keys(self) -> None:
        try:
            del self._typed[: os.write(self._near, self._typed)]
        except BlockingIOError:
            pass
        except OSError:
            self._typed.clear()
        if self._typed:
            self._channel.pause_reading()
            self._loop.add_writer(self._near, self._forward_keys)
        elif self._loop.remove_writer(self._near):
            self._channel.resume_reading()

    def _resume_output(self) -> None:
        self._loop.add_reader(self._near, self._forward_output)

    def _forward_output(self) -> None:
        # asyncssh would buffer without bound for a client that grants a large window.
        if self._channel.get_write_buffer_size() or not self._link.poll(0):
            self._loop.remove_reader(self._near)
            self._retry = self._loop.call_later(RETRY, self._resume_output)
            return
        with suppress(OSError):
            if data := self._read():
                self._channel.write(data)
            if data != b"":
                return
        self._loop.remove_reader(self._near)

    def _read(self) -> bytes | None:
        try:
            return os.read(self._near, MOST_UNSENT)
        except BlockingIOError:
            return None


def _watch_socket(link: socket.socket) -> select.poll:
    """The socket counts as ready only while little waits in it, not merely while it has room."""
    if hasattr(socket, "TCP_NOTSENT_LOWAT"):
        with suppress(OSError):
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, MOST_UNSENT)
    watcher = select.poll()
    watcher.register(link, select.POLLOUT)
    return watcher
