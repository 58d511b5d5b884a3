-- The second text of an instance that has two, such as the hypothesis beside a premise.
ALTER TABLE instances ADD COLUMN text2 TEXT;

-- What a user's own model says of an instance. Vectors are of little-endian 32-bit floats.
CREATE TABLE model_outputs (
  run INTEGER NOT NULL REFERENCES runs, -- the model
  key TEXT NOT NULL,
  probabilities BLOB, -- in the order of the run's labels
  prediction TEXT,
  score REAL,
  embedding BLOB,
  PRIMARY KEY (run, key)
) STRICT;
