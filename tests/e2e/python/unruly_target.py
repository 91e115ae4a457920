"""A target on loopback that misbehaves in the way that the path names."""

import contextlib
import socket
import struct
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

OK = b"HTTP/1.1 200 OK\r\nConnection: close\r\n"
MEBIBYTE = b"x" * (1 << 20)
THREE_REQUESTS = threading.Barrier(3)


class Unruly(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        with contextlib.suppress(OSError):
            if self.path == "/stall":
                self.rfile.read()
            elif self.path == "/reset":
                self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                self.connection.close()
            elif self.path == "/drip":
                self.flood(OK + b"\r\n", b"x", pause=0.2)
            elif self.path == "/gigabyte":
                self.flood(OK + b"\r\n", MEBIBYTE)
            elif self.path == "/headers":
                self.flood(OK + b"X-Endless: ", MEBIBYTE)
            elif self.path == "/together":
                THREE_REQUESTS.wait()
                self.wfile.write(OK + b"\r\n")
            else:
                self.wfile.write(OK + b"\r\n")

    def flood(self, start: bytes, piece: bytes, pause: float = 0) -> None:
        self.wfile.write(start)
        for _ in range(1024):
            self.wfile.write(piece)
            time.sleep(pause)


ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Unruly).serve_forever()
