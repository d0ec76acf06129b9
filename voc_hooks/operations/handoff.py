"""Write the handoff of a session that is not working on a task, now."""

from voc_hooks.handoff.keeping import Handoff
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.reply import Reply
from voc_hooks.store.sessions import Session, SessionStore


def session_handoff(caller: Caller) -> Reply:
    """Write the caller's handoff, or from a terminal that of the project's latest session."""
    sessions = SessionStore(caller.meters)
    session = _session_of(caller, sessions)
    handoff = Handoff(session, caller.settings.language)
    handoff.look_at_files()
    handoff.write()
    sessions.note_saved(session.id, caller.used_tokens() or 0)
    data = {"handoffPath": handoff.path, "resumePrompt": handoff.say("story.resume")}
    return Reply(handoff.say("story.written"), data, ["/clear"])


def _session_of(caller: Caller, sessions: SessionStore) -> Session:
    if caller.context:
        session = sessions.session(caller.context.session)
    else:
        session = next(iter(sessions.latest_in(caller.project.root, 1)), None)
    if session is None:
        raise caller.no_task()
    return session
