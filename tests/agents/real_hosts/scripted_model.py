"""A stand-in for the model behind an agent host: it calls the tools in its script, then says "done".

It speaks the four streaming APIs that the hosts use, on loopback, and keeps every request, which is
exactly what a real model would have been shown.
"""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def anthropic(call, serial):
    if call:
        block = {"type": "tool_use", "id": f"toolu_{serial}", "name": call["name"], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call["arguments"])}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "done"}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{serial}", "role": "assistant", "model": "mock", "content": [], "usage": usage}
    return [
        {"type": "message_start", "message": {"type": "message", **message}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {
            "type": "message_delta",
            "delta": {"stop_reason": "tool_use" if call else "end_turn"},
            "usage": usage,
        },
        {"type": "message_stop"},
    ]


def responses(call, serial):
    if not call:
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "done"}]}
    elif isinstance(call["arguments"], str):
        item = {"type": "custom_tool_call", "name": call["name"], "input": call["arguments"]}
    else:
        item = {"type": "function_call", **call, "arguments": json.dumps(call["arguments"])}
    return [
        {"type": "response.output_item.done", "item": {**item, "call_id": f"call_{serial}"}},
        {"type": "response.completed", "response": {"id": f"resp_{serial}"}},
    ]


def chat_completions(call, serial):
    delta = {"content": "done"}
    if call:
        function = {"name": call["name"], "arguments": json.dumps(call["arguments"])}
        delta = {
            "tool_calls": [{"index": 0, "id": f"call_{serial}", "type": "function", "function": function}]
        }
    return [
        {"choices": [{"index": 0, "delta": {"role": "assistant", **delta}}]},
        {"choices": [{"index": 0, "delta": {}, "finish_reason": "tool_calls" if call else "stop"}]},
        "[DONE]",
    ]


def gemini(call, _serial):
    part = {"functionCall": {"name": call["name"], "args": call["arguments"]}} if call else {"text": "done"}
    return [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]


APIS = {
    "/messages": anthropic,
    "/responses": responses,
    "/chat/completions": chat_completions,
    ":streamGenerateContent": gemini,
}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        api = next((api for end, api in APIS.items() if self.path.partition("?")[0].endswith(end)), None)
        if api is None:
            self.send_error(404)
            return
        call = None
        # A request without tools is the host's own errand, such as a title or a summary.
        if request.get("tools"):
            self.server.shown.append(json.dumps(request, ensure_ascii=False))
            call = self.server.script.pop(0) if self.server.script else None
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in api(call, len(self.server.shown)):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(
                f"{name}data: {event if isinstance(event, str) else json.dumps(event)}\n\n".encode()
            )

    def log_message(self, *_):
        pass


@contextmanager
def scripted_model():
    """Yields a server with `url`, a `script` to fill with calls, and the requests it was `shown`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.script, server.shown = f"http://127.0.0.1:{server.server_port}", [], []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()
