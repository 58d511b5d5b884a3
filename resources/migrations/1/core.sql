CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- The result of a job. It is hidden, with every row that references it, until `published` is set.
CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL,
  settings TEXT NOT NULL,
  seed INTEGER,
  data_version TEXT,
  result TEXT,
  published INTEGER NOT NULL DEFAULT 0,
  writer TEXT, -- "host:pid" while a process is staging it
  created_at TEXT NOT NULL
) STRICT;
CREATE INDEX runs_by_kind ON runs (kind, published);

CREATE TABLE blobs (
  run INTEGER NOT NULL REFERENCES runs,
  name TEXT NOT NULL,
  part INTEGER NOT NULL,
  bytes BLOB NOT NULL,
  PRIMARY KEY (run, name, part)
) STRICT;

-- What is judged. `id` is local to this file; (kind, key) is the same in every copy.
CREATE TABLE items (
  id INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  key TEXT NOT NULL,
  grp TEXT NOT NULL, -- the pattern, word or table that figures are broken down by
  -- Derived from the events:
  verdict TEXT, -- with `value`, the project's label
  value TEXT,
  basis TEXT, -- what the label rests on: unanimous, adjudicated, majority or single
  votes TEXT, -- JSON array of [annotator, verdict, value], without rulings; NULL if it has no answer
  dispute TEXT, -- where the votes differ: open, or settled by a ruling
  predicted TEXT, -- with `score`, what the engine said before anyone answered
  score REAL,
  changed INTEGER NOT NULL DEFAULT 0, -- seq of the item's latest event
  UNIQUE (kind, key)
) STRICT;
CREATE INDEX items_by_change ON items (kind, changed);
CREATE INDEX items_by_outcome ON items (kind, grp, predicted, verdict);
CREATE INDEX items_by_basis ON items (kind, basis) WHERE votes IS NOT NULL;
CREATE INDEX items_in_dispute ON items (kind, dispute, key) WHERE dispute IS NOT NULL;

-- The judgment log: append-only. `seq` is local to this file, and no clock decides anything.
CREATE TABLE events (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  item INTEGER NOT NULL REFERENCES items,
  annotator TEXT NOT NULL,
  adjudicates INTEGER NOT NULL,
  verdict TEXT, -- NULL withdraws the answer
  value TEXT,
  comment TEXT,
  supersedes TEXT NOT NULL, -- JSON array of event ids
  undoes TEXT,
  batch TEXT NOT NULL, -- id of the first of the events that one action made
  queue TEXT,
  context TEXT, -- JSON: what was shown
  predicted TEXT,
  score REAL,
  guideline TEXT,
  elapsed_ms INTEGER,
  created_at TEXT NOT NULL
) STRICT;
CREATE INDEX events_by_item ON events (item);
CREATE INDEX events_by_queue ON events (annotator, queue) WHERE queue IS NOT NULL;
CREATE INDEX events_by_undone ON events (undoes) WHERE undoes IS NOT NULL;

-- Derived from the events: each annotator's current answer. Two or more for one item are a conflict.
CREATE TABLE answers (
  event INTEGER PRIMARY KEY REFERENCES events,
  item INTEGER NOT NULL REFERENCES items,
  kind TEXT NOT NULL,
  annotator TEXT NOT NULL,
  adjudicates INTEGER NOT NULL,
  verdict TEXT NOT NULL,
  value TEXT,
  conflict INTEGER NOT NULL,
  queue TEXT,
  guideline TEXT,
  elapsed_ms INTEGER
) STRICT;
CREATE INDEX answers_by_item ON answers (item, annotator, adjudicates);
CREATE INDEX answers_by_kind ON answers (kind, annotator, adjudicates, verdict);
CREATE INDEX answers_in_conflict ON answers (item) WHERE conflict;
CREATE INDEX answers_by_queue ON answers (annotator, queue) WHERE queue IS NOT NULL;
CREATE INDEX answers_by_guideline ON answers (guideline) WHERE guideline IS NOT NULL;
CREATE INDEX answers_by_time_taken ON answers (kind, annotator, elapsed_ms)
  WHERE elapsed_ms IS NOT NULL AND NOT adjudicates AND NOT conflict;

CREATE TABLE skips (
  annotator TEXT NOT NULL,
  queue TEXT NOT NULL,
  item INTEGER NOT NULL REFERENCES items,
  PRIMARY KEY (annotator, queue, item)
) STRICT, WITHOUT ROWID;

-- Fixed lists of items: samples and assignments. Each is also a queue.
CREATE TABLE lists (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  purpose TEXT NOT NULL,
  settings TEXT NOT NULL,
  created_at TEXT NOT NULL
) STRICT;

CREATE TABLE list_items (
  list TEXT NOT NULL REFERENCES lists,
  position INTEGER NOT NULL,
  item INTEGER NOT NULL REFERENCES items,
  card TEXT, -- JSON, where the file must show the item without the data it came from
  PRIMARY KEY (list, position)
) STRICT;
CREATE UNIQUE INDEX list_items_by_item ON list_items (item, list);
