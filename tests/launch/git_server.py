"""A git repository served on loopback, since the host takes a git marketplace only over HTTP."""

import os
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class GitRequest(BaseHTTPRequestHandler):
    """Hands each request to git's own CGI program. The host's shallow clone needs that one."""

    def do_GET(self):
        path, _, query = self.path.removeprefix("/voc-hooks.git").partition("?")
        variables = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": str(self.server.repository),
            "GIT_HTTP_EXPORT_ALL": "1",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
        }
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        command = ["git", "http-backend"]
        answer = subprocess.run(command, input=body, env=variables, capture_output=True).stdout
        self.wfile.write(b"HTTP/1.0 200 OK\r\n" + answer)

    do_POST = do_GET


@contextmanager
def served(repository):
    """Gives the repository's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), GitRequest) as server:
        server.repository = repository
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/voc-hooks.git"
        finally:
            server.shutdown()
