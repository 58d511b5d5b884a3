-- Each change to the corpus is a run of kind 'corpus'. The latest one's blobs, 'candidates' and 'phrases',
-- hold the counts of the whole corpus and say which sentences are each one's sample.

CREATE TABLE corpus_sources (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  run INTEGER NOT NULL REFERENCES runs,
  removed INTEGER NOT NULL DEFAULT 0,
  path TEXT NOT NULL, -- absolute, or 'stdin'
  options TEXT NOT NULL, -- JSON: what was asked for
  stamp TEXT NOT NULL, -- the file's size and time of change
  fingerprint TEXT NOT NULL, -- SHA-256 of its sentences
  sketch TEXT NOT NULL, -- JSON: the lowest ranks among its sentences
  lexicon TEXT NOT NULL, -- a hash of what was looked for; '' once a rescan would find more examples
  format TEXT NOT NULL,
  encoding TEXT,
  text_column TEXT,
  sentences INTEGER NOT NULL,
  with_triple INTEGER NOT NULL, -- sentences that have one
  with_candidate INTEGER NOT NULL,
  triples INTEGER NOT NULL,
  candidates INTEGER NOT NULL -- occurrences
) STRICT;
CREATE INDEX corpus_sources_by_run ON corpus_sources (run);

-- One source's own counts, packed: 'triples', 'candidates' and 'phrases'.
CREATE TABLE corpus_counts (
  run INTEGER NOT NULL REFERENCES runs,
  source INTEGER NOT NULL,
  name TEXT NOT NULL,
  part INTEGER NOT NULL,
  bytes BLOB NOT NULL,
  UNIQUE (source, name, part)
) STRICT;
CREATE INDEX corpus_counts_by_run ON corpus_counts (run);

-- The sampled sentences, up to 256 of one source to a row. A sentence's id is 256 * id + its place.
CREATE TABLE corpus_sentences (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  run INTEGER NOT NULL REFERENCES runs,
  source INTEGER NOT NULL,
  kept INTEGER NOT NULL, -- how many are still in a sample
  signature BLOB NOT NULL, -- a Bloom filter of the text, for searching
  lines TEXT NOT NULL, -- JSON: each one's line in the source
  text BLOB NOT NULL -- UTF-16LE, a line each; one that has left every sample is an empty line
) STRICT;
CREATE INDEX corpus_sentences_by_run ON corpus_sentences (run);
CREATE INDEX corpus_sentences_by_source ON corpus_sentences (source, kept);
