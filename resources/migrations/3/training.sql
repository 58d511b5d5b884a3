-- An analysis names the instances, domains and test set that it is of apart from the answers it saw.
UPDATE runs SET settings = json_set(settings, '$.basis', rtrim(data_version, '0123456789 ')) WHERE kind = 'instance-analysis';

-- A file keeps all its rows. 1 where an earlier file had the instance too, so that it outlives that file.
ALTER TABLE instances ADD COLUMN repeats INTEGER NOT NULL DEFAULT 0;

-- A file names the column that each field was read from. For the files so far it is the one that holds the same values.
WITH sample AS MATERIALIZED (
  SELECT r.id AS run, f.key AS field, f.value, i.original FROM runs r
  JOIN instances i ON i.id IN (SELECT id FROM instances WHERE run = r.id ORDER BY key LIMIT 200)
  JOIN json_each(json_object('text', i.text, 'label', iif(i.filled, NULL, i.label), 'id', i.name, 'word', i.word,
    'domain', i.domain, 'start', i.span_start, 'end', i.span_end)) f
  WHERE r.kind = 'instances' AND f.value <> ''
), matches AS (
  SELECT run, field, cell.key AS name,
    row_number() OVER (PARTITION BY run, field ORDER BY lower(cell.key) = field DESC, count(*) DESC, min(cell.id)) AS place
  FROM sample s, json_each(s.original) cell WHERE trim(cell.value) = trim(s.value) GROUP BY run, field, name
  HAVING count(*) >= 0.9 * (SELECT count(*) FROM sample WHERE run = s.run AND field = s.field)
)
UPDATE runs SET settings = json_set(settings, '$.fieldColumns', json(found.columns))
FROM (SELECT run, json_group_object(field, name) AS columns FROM matches WHERE place = 1 GROUP BY run) found
WHERE found.run = runs.id;

-- A label that was filled in becomes a row of the file that gave it, where only one later file did nothing else.
INSERT INTO instances (run, key, name, word, domain, label, text, span_start, span_end, original, repeats)
SELECT min(r.id), i.key, i.name, i.word, i.domain, i.label, i.text, i.span_start, i.span_end, i.original, 1
FROM instances i JOIN runs r ON r.id > i.run AND r.kind = 'instances' AND r.published AND r.result ->> 'added' = 0
WHERE i.filled AND i.run IN (SELECT id FROM runs WHERE published) GROUP BY i.id HAVING count(*) = 1 ORDER BY i.id;
UPDATE instances SET label = NULL, filled = 0 WHERE filled AND key IN (SELECT key FROM instances WHERE repeats);

DROP INDEX instances_by_run;
CREATE INDEX instances_by_run ON instances (run, word, domain, label, filled, repeats);
CREATE INDEX instances_that_fill ON instances (key) WHERE repeats AND label NOTNULL;

-- These tables may have been scored on rows that were labelled for being hard.
UPDATE runs SET data_version = '' WHERE kind = 'instance-comparison' AND EXISTS (SELECT 1 FROM answers WHERE kind = 'label');
