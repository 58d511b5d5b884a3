-- Training and target instances, as they were added. Decisions on them are in the judgment log, under `key`.
CREATE TABLE instances (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  run INTEGER NOT NULL REFERENCES runs, -- the file it came from
  key TEXT NOT NULL,
  name TEXT NOT NULL, -- the id that the user knows it by
  word TEXT NOT NULL, -- with `domain`, empty where there is none
  domain TEXT NOT NULL,
  label TEXT,
  text TEXT NOT NULL,
  span_start INTEGER,
  span_end INTEGER,
  original TEXT NOT NULL -- JSON: the row as it was written
) STRICT;
CREATE INDEX instances_by_run ON instances (run, word, domain, label);
CREATE INDEX instances_by_key ON instances (key);

-- What an analysis found. A source instance has `suspicion` to `weight`, a target instance the last three.
CREATE TABLE instance_findings (
  run INTEGER NOT NULL REFERENCES runs,
  key TEXT NOT NULL,
  suspicion REAL,
  mislabelled INTEGER,
  unlikeness REAL,
  unlike INTEGER,
  conflicts TEXT, -- JSON: the keys of duplicates with another label
  nearby TEXT, -- JSON: the keys of its neighbours, in a problem too large to search on demand
  ratio REAL,
  band TEXT,
  weight REAL,
  suggested TEXT,
  confidence REAL,
  usefulness REAL,
  PRIMARY KEY (run, key)
) STRICT;

-- What each system of an evaluation answered on a test instance.
CREATE TABLE instance_outcomes (
  run INTEGER NOT NULL REFERENCES runs,
  word TEXT NOT NULL,
  key TEXT NOT NULL,
  actual TEXT NOT NULL,
  answers TEXT NOT NULL -- JSON: a label for each system
) STRICT;
CREATE INDEX instance_outcomes_by_run ON instance_outcomes (run, word);
