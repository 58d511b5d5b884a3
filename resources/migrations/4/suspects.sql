-- The label that an instance had before anyone reviewed it, and the chance that this label is wrong. Reviewers'
-- answers are weighed against these, since `suspicion` is of the label as it stood at the analysis.
ALTER TABLE instance_findings ADD COLUMN first_label TEXT;
ALTER TABLE instance_findings ADD COLUMN first_suspicion REAL;
