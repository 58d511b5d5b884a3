-- One row: 'commit ', then the random ids of the last commit but one and of the last, in 16 hex digits each.
-- They are read from the bytes of the file and of a write-ahead log, to tell whether the two belong together.
CREATE TABLE last_commit (ids TEXT NOT NULL) STRICT;
INSERT INTO last_commit VALUES ('commit 00000000000000000000000000000000');
