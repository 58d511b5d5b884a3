-- The instances behind each figure of an audit, and the misleading instances. Each figure's rows are in their order.
CREATE TABLE instance_remarks (
  run INTEGER NOT NULL REFERENCES runs,
  figure TEXT NOT NULL, -- such as `near-copy` or `group-2`
  key TEXT NOT NULL,
  twin TEXT, -- the key of its copy
  degree REAL, -- its similarity to that copy, how far out it lies, or its gain
  predicted TEXT,
  changes TEXT -- JSON: the target answers that change without it
) STRICT;
CREATE INDEX instance_remarks_by_figure ON instance_remarks (run, figure);
CREATE INDEX instance_remarks_by_key ON instance_remarks (key);
