-- The check items of each assignment. They stay in the supervisor's project, and never go into an annotator's file.
CREATE TABLE checks (
  list TEXT NOT NULL, -- the assignment
  annotator TEXT NOT NULL,
  kind TEXT NOT NULL,
  key TEXT NOT NULL,
  verdict TEXT, -- with `value`, the known answer; NULL for an item that only makes a check look like the rest
  value TEXT,
  is_extra INTEGER NOT NULL, -- it is in the file and not in the assignment's list, so its answers count nowhere else
  card TEXT, -- JSON, for an item that was made up and is not in the project
  PRIMARY KEY (list, kind, key)
) STRICT, WITHOUT ROWID;

-- The answers on extra items, which are kept out of `events`. Like the log it is append-only, and merged as a set.
CREATE TABLE check_events (
  id TEXT PRIMARY KEY,
  list TEXT NOT NULL,
  kind TEXT NOT NULL,
  key TEXT NOT NULL,
  verdict TEXT,
  value TEXT,
  supersedes TEXT NOT NULL -- JSON array of event ids
) STRICT, WITHOUT ROWID;
