"""A context is one model window: a session, or one subagent in it."""

from __future__ import annotations

import os

WORKER = "voc:unit-worker"  # The type of our own agent.


class Context:
    def __init__(self, session: str, agent: str | None = None) -> None:
        self.session = session
        self.agent = agent
        self.key = f"{session}/{agent}" if agent else session
        pid = _host_pid(session)
        self.pid = int(pid) if pid.isdecimal() else None

    @classmethod
    def from_key(cls, key: str) -> Context:
        session, _, agent = key.partition("/")
        return cls(session, agent or None)


def _host_pid(session: str) -> str:
    if os.environ.get("CLAUDE_PID"):  # The host sets it from 2.1.214.
        return os.environ["CLAUDE_PID"]
    if os.name == "nt":  # There a hook's parent is the venv's launcher, and not the host.
        from voc_hooks.processes import listed_pid

        return listed_pid(session)
    return os.environ.get("HOOK_PARENT_PID", "")
