-- Every list of questions that has been declared. The highest (number, id) about each subject is in force.
CREATE TABLE question_sets (
  id TEXT PRIMARY KEY,
  number INTEGER NOT NULL,
  about TEXT NOT NULL, -- pairs, or instances for their labels
  questions TEXT NOT NULL -- JSON array; each names the kind under which its answers are kept
) STRICT;

-- One system's candidate for one source. Each run is a file, whose rows are in the order of their keys.
CREATE TABLE pairs (
  run INTEGER NOT NULL REFERENCES runs,
  key TEXT NOT NULL, -- digests of the source and of the candidate; identical outputs share it
  position INTEGER NOT NULL, -- its place in the file
  name TEXT NOT NULL, -- the user's id
  system TEXT NOT NULL,
  source TEXT NOT NULL,
  candidate TEXT NOT NULL,
  context TEXT,
  refs TEXT, -- JSON array of its references
  extra TEXT -- JSON object of the file's other columns
) STRICT;
CREATE INDEX pairs_by_key ON pairs (key, run);
CREATE INDEX pairs_by_run ON pairs (run);
