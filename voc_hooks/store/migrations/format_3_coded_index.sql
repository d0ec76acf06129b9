-- Format 3 finds a theme's records without reading all the others.
CREATE INDEX IF NOT EXISTS coded_records ON records (labels) WHERE labels > 0;
