"""Bad Wi-Fi: a relay on loopback that can delay, lose or cut what passes through it."""

import socket
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    """While `losing`, bytes vanish and connections stay open. While `down`, none is accepted."""

    def __init__(self, url):
        self.port, self.delay, self.losing, self.down = urlsplit(url).port, 0, False, False
        self._listener, self._open = socket.create_server(("127.0.0.1", 0)), []
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}/"
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.cut()

    def cut(self):
        while self._open:
            _close(self._open.pop())

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                try:
                    if self.down:
                        raise ConnectionError
                    far = socket.create_connection(("127.0.0.1", self.port))
                except OSError:
                    _close(near)
                    continue
                self._open += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, target):
        broken = False
        with suppress(OSError):
            while data := source.recv(1 << 20):
                # A stream with a hole in it is of no further use, though nobody is told.
                broken |= self.losing
                time.sleep(self.delay)
                if not broken:
                    target.sendall(data)
        if not broken:
            _close(target)


def _close(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()
