-- Every version of the guidelines. The highest (number, id) is in force.
CREATE TABLE guidelines (
  id TEXT PRIMARY KEY,
  number INTEGER NOT NULL,
  text TEXT NOT NULL,
  author TEXT NOT NULL,
  created_at TEXT NOT NULL
) STRICT;

-- Named sets of labels, which never change once frozen.
CREATE TABLE golds (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  kind TEXT NOT NULL,
  created_at TEXT NOT NULL
) STRICT;

CREATE TABLE gold_labels (
  gold TEXT NOT NULL REFERENCES golds,
  item INTEGER NOT NULL REFERENCES items,
  verdict TEXT, -- NULL where the votes gave no label; such an item counts only towards agreement
  value TEXT,
  basis TEXT, -- unanimous, adjudicated, majority or single
  votes TEXT NOT NULL, -- JSON array of [annotator, verdict, value], as they stood
  PRIMARY KEY (gold, item)
) STRICT, WITHOUT ROWID;
CREATE INDEX gold_labels_by_basis ON gold_labels (gold, basis);
