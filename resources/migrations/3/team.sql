-- What has been done to the annotators and their assignments. Like the log it is append-only, and merged as a set.
CREATE TABLE roster_changes (
  seq INTEGER PRIMARY KEY, -- counted on from `events.seq`, as a change alters what the events come to
  id TEXT NOT NULL UNIQUE,
  number INTEGER NOT NULL, -- one more than any that its copy knew; with `id`, the order in every copy
  action TEXT NOT NULL, -- rename, join, separate, set-aside, bring-back or withdraw
  subject TEXT NOT NULL, -- a name or, to withdraw, an assignment's id
  target TEXT -- the new name, or the person joined
) STRICT;

-- JSON array of the ids of the guidelines that its answers were given under.
ALTER TABLE golds ADD COLUMN guidelines TEXT NOT NULL DEFAULT '[]';
UPDATE golds SET guidelines = (
  SELECT json_group_array(DISTINCT e.guideline) FROM gold_labels g CROSS JOIN events e ON e.item = g.item
  WHERE g.gold = golds.id AND e.guideline NOTNULL AND e.verdict NOTNULL AND e.created_at <= golds.created_at
    AND NOT EXISTS (SELECT 1 FROM events later, json_each(later.supersedes) replaced
      WHERE later.item = e.item AND later.created_at <= golds.created_at AND replaced.value = e.id));

-- Unsure is no longer a disagreement, and every conflict is one.
UPDATE items SET dispute = NULL WHERE dispute NOTNULL AND NOT EXISTS (
  SELECT 1 FROM answers a WHERE a.item = items.id AND a.conflict) AND 2 > (
  SELECT count(DISTINCT json_array(a.verdict, a.value)) FROM answers a
  WHERE a.item = items.id AND NOT a.adjudicates AND a.verdict <> 'unsure');
UPDATE items SET dispute = iif(basis = 'adjudicated', 'settled', 'open')
WHERE dispute ISNULL AND id IN (SELECT item FROM answers WHERE conflict);
