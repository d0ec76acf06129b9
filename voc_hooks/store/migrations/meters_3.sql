DROP TABLE handoffs;
CREATE TABLE sessions (
    id TEXT PRIMARY KEY, project, transcript, pid, started_at DEFAULT 0, has_ended DEFAULT 0,
    follows, carries_on DEFAULT 0, saved_tokens, read_bytes DEFAULT 0
);
