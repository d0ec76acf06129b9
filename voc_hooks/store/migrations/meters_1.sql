CREATE TABLE gauges (
    context TEXT PRIMARY KEY, project, transcript, gateway DEFAULT '', model DEFAULT '',
    host_window DEFAULT 0, seen_at DEFAULT 0, position DEFAULT 0, tail DEFAULT x'', message_id,
    message_at DEFAULT 0, message_calls DEFAULT '', reported DEFAULT 0, anchor_id,
    anchor DEFAULT 0, anchor_at DEFAULT 0, written DEFAULT 0, loose DEFAULT 0,
    estimated DEFAULT 0, fixed DEFAULT 0, watched DEFAULT 0, level DEFAULT 0, error,
    overflowed DEFAULT 0, suggested DEFAULT 0, folder_seen, scale DEFAULT 1,
    interrupted_at DEFAULT 0
);
CREATE TABLE entries (
    context, id, kind, label, signature, tokens, images DEFAULT 0, bytes DEFAULT 0, at,
    settled DEFAULT 0, PRIMARY KEY (context, id)
) WITHOUT ROWID;
CREATE TABLE lessons (gateway, model, tokens, source, at, PRIMARY KEY (gateway, model));
CREATE TABLE calls (id TEXT PRIMARY KEY, session, context, pid, at);
CREATE TABLE handoffs (project TEXT PRIMARY KEY, context, pid, briefing, at);
