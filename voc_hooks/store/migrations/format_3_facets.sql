CREATE TABLE answered_sets (
    id INTEGER PRIMARY KEY,
    own INTEGER
);
