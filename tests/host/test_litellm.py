"""An overflow that the host hides, behind a real LiteLLM proxy.

Set VOC_TEST_LITELLM to its `litellm` command.
"""

import json
import os
import socket
import subprocess
import threading
import time
import uuid
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from tests.desk import chinese
from tests.rig import REPO, Host
from tests.rig.counting import rough_count
from tests.rig.gateway import COMPACTION_MARK

WINDOW = 131_072
LITELLM = os.environ.get("VOC_TEST_LITELLM")
JOIN = "claude-voc context prepare --root 资料 --task 测试 && claude-voc context next"


class Model(BaseHTTPRequestHandler):
    """An OpenAI-style server whose model joins the task, then reads until it is refused."""

    def do_POST(self):
        body, server = json.loads(self.rfile.read(int(self.headers["content-length"]))), self.server
        used = rough_count(json.dumps([body["messages"], body.get("tools")], ensure_ascii=False))
        wanted = body.get("max_tokens") or body.get("max_completion_tokens") or 0
        if used + wanted > WINDOW:
            server.refusals += 1
            message = (
                f"This model's maximum context length is {WINDOW} tokens. However, you requested "
                f"{used + wanted} tokens ({used} in the messages, {wanted} in the completion)."
            )
            return self.send(400, "application/json", json.dumps({"error": {"message": message}}))
        server.peak = max(server.peak, used)
        delta, usage = (
            self.decide(body),
            {"prompt_tokens": used, "completion_tokens": 20, "total_tokens": used + 20},
        )
        reply = {"id": uuid.uuid4().hex, "model": "model", "created": 0}
        ending = {"index": 0, "finish_reason": "tool_calls" if "tool_calls" in delta else "stop"}
        if not body.get("stream"):
            return self.send(
                200,
                "application/json",
                json.dumps(reply | {"choices": [ending | {"message": delta}], "usage": usage}),
            )
        chunks = [
            {"choices": [{"index": 0, "delta": delta}]},
            {"choices": [ending | {"delta": {}}]},
            {"choices": [], "usage": usage},
        ]
        events = [
            json.dumps(reply | {"object": "chat.completion.chunk"} | chunk) for chunk in chunks
        ]
        return self.send(
            200, "text/event-stream", "".join(f"data: {event}\n\n" for event in [*events, "[DONE]"])
        )

    def decide(self, body):
        latest = json.dumps(body["messages"][-2:], ensure_ascii=False)
        if (
            COMPACTION_MARK in latest
            or not body.get("tools")
            or "没有读取" in latest
            or not self.server.steps
        ):
            return {"role": "assistant", "content": "<summary>Stopped.</summary>"}
        name, arguments = self.server.steps.pop(0)
        function = {"name": name, "arguments": json.dumps(arguments)}
        return {
            "role": "assistant",
            "tool_calls": [
                {
                    "index": 0,
                    "id": f"call_{uuid.uuid4().hex}",
                    "type": "function",
                    "function": function,
                }
            ],
        }

    def send(self, status, kind, text):
        self.send_response(status)
        self.send_header("content-type", kind)
        self.send_header("content-length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@contextmanager
def proxy(folder, server):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    target = {
        "model": "hosted_vllm/model",
        "api_base": f"http://127.0.0.1:{server.server_port}/v1",
        "api_key": "none",
    }
    config = {
        "model_list": [{"model_name": "local", "litellm_params": target}],
        "litellm_settings": {"drop_params": True},
    }
    (folder / "litellm.yaml").write_text(json.dumps(config), encoding="utf-8")
    command = [
        LITELLM,
        "--config",
        folder / "litellm.yaml",
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
    ]
    env = {
        "HOME": str(folder),
        "PATH": os.defpath,
        "LITELLM_LOCAL_MODEL_COST_MAP": "True",
        "LITELLM_MASTER_KEY": "sk-" + uuid.uuid4().hex,
    }
    with (
        (folder / "litellm.log").open("wb") as log,
        subprocess.Popen(command, env=env, stdout=log, stderr=log) as process,
    ):
        try:
            while process.poll() is None:
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.5)
            yield SimpleNamespace(url=f"http://127.0.0.1:{port}", key=env["LITELLM_MASTER_KEY"])
        finally:
            process.terminate()


@pytest.mark.skipif(not LITELLM, reason="VOC_TEST_LITELLM is not set.")
def test_only_the_first_session_overflows(tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Model)
    server.refusals = server.peak = 0
    threading.Thread(target=server.serve_forever, daemon=True).start()
    refusals = []
    with server, proxy(tmp_path, server) as gateway, Host(tmp_path, gateway) as host:
        (unit := host.project / "资料/XHS-001_1").mkdir(parents=True)
        for seed in range(14):
            (unit / f"{seed}.txt").write_text(chinese(8_000, seed), encoding="utf-8")
        for _ in range(3):
            server.steps = [
                ("Bash", {"command": JOIN}),
                *(("Read", {"file_path": str(path)}) for path in unit.iterdir()),
            ]
            server.refusals = server.peak = 0
            session = host.headless(
                plugin_dir=REPO,
                allowed_tools=["Bash"],
                model="local",
                env={"ANTHROPIC_API_KEY": gateway.key},
            )
            session.send("全部读完", timeout=300)
            session.close()
            refusals.append(server.refusals)
            print(f"refused {server.refusals}, peak {server.peak:,}")
        server.shutdown()
    assert refusals[0] > 0
    assert refusals[1:] == [0, 0]
    assert server.peak > 40_000
