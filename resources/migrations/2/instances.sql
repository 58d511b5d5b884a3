-- 1 where the instance came without a label and a later file gave it one, which must not move it to the source.
ALTER TABLE instances ADD COLUMN filled INTEGER NOT NULL DEFAULT 0;
DROP INDEX instances_by_run;
CREATE INDEX instances_by_run ON instances (run, word, domain, label, filled);
