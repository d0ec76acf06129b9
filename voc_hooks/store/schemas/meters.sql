-- The database in the data folder. store/meters.py says what it holds.
-- A change here needs a step in store/migrations.

CREATE TABLE gauges (
    context TEXT PRIMARY KEY,
    project,
    transcript,
    gateway DEFAULT '',
    model DEFAULT '',
    host_window DEFAULT 0,
    seen_at DEFAULT 0,
    position DEFAULT 0,
    tail DEFAULT x'',
    message_id,
    message_at DEFAULT 0,
    message_calls DEFAULT '',
    reported DEFAULT 0,
    anchor_id,
    anchor DEFAULT 0,
    anchor_at DEFAULT 0,
    written DEFAULT 0,
    loose DEFAULT 0,
    estimated DEFAULT 0,
    fixed DEFAULT 0,
    watched DEFAULT 0,
    level DEFAULT 0,
    error,
    overflowed DEFAULT 0,
    suggested DEFAULT 0,
    folder_seen,
    scale DEFAULT 1,
    interrupted_at DEFAULT 0,
    error_status DEFAULT 0,
    cause,
    words DEFAULT '',
    refused_at DEFAULT 0,
    turn DEFAULT 0,
    suspect,
    suspect_turn DEFAULT 0,
    has_ended DEFAULT 0,
    failed_calls DEFAULT '',
    own_calls DEFAULT '',
    calls_past_budget DEFAULT 0,
    ended_for,
    chosen_model DEFAULT '',
    switched_at DEFAULT 0,
    held_reads DEFAULT '',
    is_on_trial DEFAULT 0,
    uncached DEFAULT 0,
    loose_before DEFAULT 0,
    counted DEFAULT 0,
    sample_counted DEFAULT 0,
    sample_reported DEFAULT 0,
    sample_written DEFAULT 0,
    last_sample,
    usage
);

CREATE TABLE entries (
    context,
    id,
    kind,
    label,
    signature,
    tokens,
    images DEFAULT 0,
    bytes DEFAULT 0,
    at,
    settled DEFAULT 0,
    PRIMARY KEY (context, id)
) WITHOUT ROWID;

CREATE TABLE lessons (
    gateway,
    model,
    tokens,
    source,
    at,
    refused DEFAULT 0,
    confirmations DEFAULT 0,
    sessions_held DEFAULT 0,
    PRIMARY KEY (gateway, model)
);

CREATE TABLE calls (
    id TEXT PRIMARY KEY,
    session,
    context,
    pid,
    at
);

CREATE TABLE caps (
    gateway,
    model,
    kind,
    size,
    source,
    at,
    PRIMARY KEY (gateway, model, kind)
);

CREATE TABLE notices (
    project,
    key,
    details,
    at,
    PRIMARY KEY (project, key, details)
);

CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    project,
    transcript,
    pid,
    started_at DEFAULT 0,
    has_ended DEFAULT 0,
    follows,
    carries_on DEFAULT 0,
    saved_tokens,
    read_bytes DEFAULT 0
);
