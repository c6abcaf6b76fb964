"""A network between browser and server, on loopback, that a test can cut, or make a proxy of."""

import re
import socket
import threading
from contextlib import suppress

from tests.browser.harness import SCHOOL


class Relay:
    def __init__(self, port):
        self._port = int(port)
        self._open = []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}/"
        self.working = True
        self.refused = 0
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.socket()
                if not self.working or far.connect_ex(("127.0.0.1", self._port)):
                    self.refused += 1
                    near.close()
                    far.close()
                    continue
                self._open += [near, far]
                for ends in (near, far, self._to_server), (far, near, self._to_browser):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _to_server(self, data):
        return data

    def _to_browser(self, data):
        return data

    @staticmethod
    def _carry(source, target, change):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(change(data))
            target.shutdown(socket.SHUT_WR)

    def cut(self):
        self.working = False
        while self._open:
            with self._open.pop() as end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.cut()
        self._listener.close()


class Proxy(Relay):
    """Shows a server under `/bussen/`. If it rewrites, the server sees neither that nor `Host`."""

    def __init__(self, port, *, rewrites):
        super().__init__(port)
        self.url = self.url.replace("127.0.0.1", SCHOOL) + "bussen/"
        self.strays = []
        self._rewrites = rewrites

    def _to_server(self, data):
        self.strays += re.findall(rb"^(?:GET|HEAD|POST) (?!/bussen/|/favicon)(\S+)", data)
        if not self._rewrites:
            return data
        data = re.sub(rb"^(GET|HEAD|POST) /bussen/", rb"\1 /", data)
        return re.sub(rb"\r\nHost: \S+", b"\r\nHost: 127.0.0.1:%d" % self._port, data)
