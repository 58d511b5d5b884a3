-- The rows of a ranked table that score strongly against their own label, most strongly first.
-- The ranking itself is in the blobs of its run.
CREATE TABLE suspect_rows (
  run INTEGER NOT NULL REFERENCES runs,
  position INTEGER NOT NULL,
  key TEXT NOT NULL,
  card TEXT NOT NULL, -- JSON
  PRIMARY KEY (run, position)
) STRICT;
CREATE INDEX suspect_rows_by_key ON suspect_rows (key);
