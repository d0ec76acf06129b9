"""Find a subagent's own transcript. Its hooks are given only that of the session."""

import os


def agent_transcript(session_transcript: str, agent: str) -> str:
    usual = os.path.join(agents_folder(session_transcript), f"agent-{agent}.jsonl")
    if os.path.exists(usual):
        return usual
    return workflow_transcript(session_transcript, agent) or usual


def workflow_transcript(session_transcript: str, agent: str) -> str | None:
    """Find an agent that the Workflow tool started. No payload names the run that it is in."""
    runs = os.path.join(agents_folder(session_transcript), "workflows")
    if not os.path.isdir(runs):
        return None
    for run in os.listdir(runs):
        path = os.path.join(runs, run, f"agent-{agent}.jsonl")
        if os.path.exists(path):
            return path
    return None


def agents_folder(session_transcript: str) -> str:
    return os.path.join(session_transcript.removesuffix(".jsonl"), "subagents")
