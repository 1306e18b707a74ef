"""The least that an LSP client can be, so that it costs every server the same."""

import json
import os
import queue
import subprocess
import threading
import time
from pathlib import Path

CAPABILITIES = {
    "textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}, "publishDiagnostics": {}},
    "workspace": {"workspaceFolders": True},
}


class Client:
    """Times are taken when a message has arrived whole, before it is decoded."""

    patience = 300  # seconds to wait for a message, after which `queue.Empty` is raised

    def __init__(self, command, root, env):
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            cwd=root,
            env=env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._inbox, self._last_id, self.arrived = queue.SimpleQueue(), 0, 0.0
        threading.Thread(target=self._read, daemon=True).start()
        folders = [{"uri": root.as_uri(), "name": root.name}]
        start = {"processId": os.getpid(), "rootUri": root.as_uri(), "workspaceFolders": folders}
        self.capabilities = self.request("initialize", start | {"capabilities": CAPABILITIES})["capabilities"]
        self.notify("initialized", {})

    def _read(self):
        length = 0
        while header := self.process.stdout.readline():
            if header.lower().startswith(b"content-length:"):
                length = int(header.split(b":")[1])
            elif not header.strip():
                body = self.process.stdout.read(length)
                self._inbox.put((time.perf_counter(), body))

    @staticmethod
    def framed(**message):
        body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()
        return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)

    def send(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def notify(self, method, params):
        self.send(self.framed(method=method, params=params))

    def _next(self):
        """The next message, or none if that was a request, which is answered."""
        self.arrived, body = self._inbox.get(timeout=self.patience)
        message = json.loads(body)
        if "method" in message and "id" in message:
            return self.send(self.framed(id=message["id"], result=None))
        return message

    def wait_for(self, wanted):
        while not ((message := self._next()) and wanted(message)):
            pass
        return message

    def request(self, method, params):
        self._last_id += 1
        self.send(self.framed(id=self._last_id, method=method, params=params))
        reply = self.wait_for(lambda message: message.get("id") == self._last_id)
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']}")
        return reply["result"]

    def timed(self, method, params, before=b""):
        """Seconds from sending `before` and the request until the reply, and the result."""
        while not self._inbox.empty():
            self._next()
        start = time.perf_counter()
        self.send(before)
        result = self.request(method, params)
        return self.arrived - start, result

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def memory_mib(self, kind="VmHWM"):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{kind}:")[1].split()[0]) / 1024

    def settle(self):
        """Wait until the server has nothing left to do."""
        before = -1.0
        while abs((now := self.cpu_seconds()) - before) > 0.06:
            before = now
            time.sleep(1.5)

    def close(self):
        self.process.kill()
        self.process.wait()
