-- A finding may name its subject.

ALTER TABLE findings ADD subject DEFAULT '';
