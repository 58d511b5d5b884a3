-- A run that is being staged is leased: `writer` names the holder, who renews `lease_until` (ms since 1970).
ALTER TABLE runs ADD COLUMN lease_until INTEGER NOT NULL DEFAULT 0;

-- Each file of answers that was imported. Its events share `batch`, by which it is undone.
CREATE TABLE imports (
  id INTEGER PRIMARY KEY,
  batch TEXT NOT NULL UNIQUE,
  file TEXT NOT NULL, -- its name, without the folder
  answers INTEGER NOT NULL, -- how many it held
  digest TEXT NOT NULL, -- SHA-256 of those, by which the file is known when it comes again
  added INTEGER NOT NULL,
  created_at TEXT NOT NULL
) STRICT;

-- So that a search for a comment need not read every event.
CREATE INDEX events_by_comment ON events (comment) WHERE comment IS NOT NULL;
