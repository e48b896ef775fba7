"""A slow link to a port on 127.0.0.1."""

import socket
import threading
import time
from contextlib import suppress
from queue import SimpleQueue


class Proxy:
    """Delays each direction by `seconds`, and keeps all that the client sent."""

    def __init__(self, address, seconds=0.0):
        self.seconds = seconds
        self.sent = bytearray()
        self._port = int(address.rpartition(":")[2])
        self._server = socket.create_server(("127.0.0.1", 0))
        self._sockets = [self._server]
        self.address = f"tcp://127.0.0.1:{self._server.getsockname()[1]}"
        in_thread(self._accept)

    def close(self):
        for each in self._sockets:
            with suppress(OSError), each:
                each.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        while True:
            near, _ = self._server.accept()
            far = socket.create_connection(("127.0.0.1", self._port))
            self._sockets += [near, far]
            for source, target, record in (near, far, self.sent), (far, near, bytearray()):
                line = SimpleQueue()
                in_thread(self._read, source, line, record)
                in_thread(self._write, line, target)

    def _read(self, source, line, record):
        with suppress(OSError):
            while data := source.recv(2**16):
                record += data
                line.put((time.monotonic() + self.seconds, data))
        line.put(None)

    def _write(self, line, target):
        for due, data in iter(line.get, None):
            time.sleep(max(0, due - time.monotonic()))
            target.sendall(data)
        target.shutdown(socket.SHUT_WR)


def in_thread(function, *arguments):
    def until_closed():
        with suppress(OSError):
            function(*arguments)

    threading.Thread(target=until_closed, daemon=True).start()
