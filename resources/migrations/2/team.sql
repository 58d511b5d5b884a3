-- Items that were voted on alike, side by side, so that agreement reads each distinct set of votes once.
CREATE INDEX items_by_votes ON items (kind, grp, votes, key) WHERE votes IS NOT NULL;
