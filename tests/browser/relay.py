"""A network between browser and server, on loopback, that a test can cut."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, port):
        self._port = int(port)
        self._open = []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}/"
        self.working = True
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.socket()
                if not self.working or far.connect_ex(("127.0.0.1", self._port)):
                    near.close()
                    far.close()
                    continue
                self._open += [near, far]
                for ends in (near, far), (far, near):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    @staticmethod
    def _carry(source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    def cut(self):
        self.working = False
        while self._open:
            with self._open.pop() as end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.cut()
        self._listener.close()
