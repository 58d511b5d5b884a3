-- What Undo needs beyond the log: skips, and the item that was on show where an action was about another.
CREATE TABLE review_steps (
  id INTEGER PRIMARY KEY,
  annotator TEXT NOT NULL,
  queue TEXT NOT NULL,
  batch TEXT NOT NULL, -- the action, or the last one before a skip; empty if there was none
  item INTEGER NOT NULL REFERENCES items,
  is_skip INTEGER NOT NULL
) STRICT;
CREATE INDEX review_steps_by_action ON review_steps (annotator, queue, batch);

DROP INDEX answers_by_queue;
CREATE INDEX answers_by_queue ON answers (annotator, queue, kind) WHERE queue IS NOT NULL;
