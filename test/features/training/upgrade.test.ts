import { expect, onTestFinished, test } from 'vitest'
import { shippedMigrations } from '../../../main/core/format'
import { APPLICATION_ID } from '../../../main/core/project-file'
import { openDatabase } from '../../../main/core/sqlite'
import { exportedRows } from '../../../main/features/training/data/export'
import { digestOf, keyOf } from '../../../main/features/training/data/instances'
import dataOperations from '../../../main/features/training/data/operations'
import { listEvaluations } from '../../../main/features/training/models/evaluations'
import { allFindings } from '../../../main/features/training/models/findings'
import { overviewOf } from '../../../main/features/training/overview'
import reviewOperations from '../../../main/features/training/review/operations'
import { openProject, run } from '../../support/project'
import { scratch } from '../../support/vitest'

const [RAIN, SNOW, WIND, SPACED_WIND] = ['雨だ', '雪だ', '風だ', '風 だ'].map((text) =>
  keyOf(digestOf({ text }), 1),
)
const VERSION = '["1,2,3","",{"source":null,"target":"t"},1] 2 0'

/** A source, a target that file 3 gave its label, a locked text with a copy, and a relabelling before another decision. */
const FORMAT_2_ROWS = `
  INSERT INTO settings VALUES ('id', '"old"');
  INSERT INTO runs (kind, settings, result, data_version, published, created_at) VALUES
    ('instances', '{"name":"s.csv","columns":["本文","区分"]}', '{"added":3}', NULL, 1, ''),
    ('instances', '{"name":"t.csv","columns":["text"]}', '{"added":1}', NULL, 1, ''),
    ('instances', '{"name":"labels.csv","columns":["text","label"]}', '{"added":0}', NULL, 1, ''),
    ('instance-analysis', '{}', '{"words":[]}', '${VERSION}', 1, ''),
    ('instance-evaluation', '{}', '{}', '${VERSION}', 1, '');
  INSERT INTO instances (run, key, name, word, domain, label, filled, text, original) VALUES
    (1, '${RAIN}', '1', '', 's', 'a', 0, '雨だ', '{"本文":"雨だ","区分":"a"}'),
    (1, '${SNOW}', '2', '', 's', 'a', 0, '雪だ', '{"本文":"雪だ","区分":"a"}'),
    (1, '${SPACED_WIND}', '3', '', 's', 'b', 0, '風 だ', '{"本文":"風 だ","区分":"b"}'),
    (2, '${WIND}', '4', '', 't', 'b', 1, '風だ', '{"text":"風だ"}');
  INSERT INTO instance_findings (run, key, suspicion) VALUES (4, '${RAIN}', 0.5), (4, '${SPACED_WIND}', 0.9);
  INSERT INTO items (kind, key, grp, verdict, value, basis, votes, changed) VALUES
    ('instance', '${RAIN}', '', 'relabel', 'b', 'single', '[["A","relabel","b"]]', 1),
    ('instance', '${SNOW}', '', 'misleading', NULL, 'single', '[["A","misleading",null]]', 2),
    ('label', '${WIND}', '', NULL, NULL, NULL, NULL, 0);
  INSERT INTO events (id, batch, item, annotator, adjudicates, verdict, value, supersedes, queue, created_at) VALUES
    ('one.0', 'one.0', 1, 'A', 0, 'relabel', 'b', '[]', 'instance-marks', ''),
    ('two.0', 'two.0', 2, 'A', 0, 'misleading', NULL, '[]', 'instance-marks', '');
  INSERT INTO lists VALUES ('test', 'test-t', 'test', '{"source":null,"target":"t"}', '');
  INSERT INTO list_items VALUES ('test', 0, 3, NULL);`

function upgraded() {
  const path = scratch().path('old.mekiki')
  const database = openDatabase(path)
  database.exec([...shippedMigrations().slice(0, 2), FORMAT_2_ROWS].join('\n'))
  database.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = 2`).close()
  const project = openProject(path)
  onTestFinished(() => project.close())
  return project
}

test('format 2 keeps its analysis, less the copies of test texts, and a score that learned from them is stale', () => {
  const project = upgraded()
  expect(overviewOf(project)).toMatchObject({ analysis: { isBehind: false }, roles: { copy: { size: 1 } } })
  expect([...allFindings(project).keys()]).toEqual([RAIN])
  expect(listEvaluations(project)).toMatchObject([{ isStale: true }])
})

test('the files of format 2 export under the usual names, and one that filled in labels takes them out', async () => {
  const project = upgraded()
  expect(exportedRows(project, { training: true })).toEqual([
    { id: '1', text: '雨だ', label: 'b', domain: 's', weight: 1, decision: 'relabel', reason: null },
  ])
  expect(exportedRows(project).at(-1).label).toBe('b')
  await run(dataOperations.data.remove, project, { file: 3 })
  expect(exportedRows(project).at(-1)).toMatchObject({ id: '4', label: null })
})

test('the actions of format 2 are undone in their order, each with its correction', async () => {
  const project = upgraded()
  async function undo() {
    await run(reviewOperations.review.undo, project, { annotator: 'A' })
    return exportedRows(project).slice(0, 2)
  }
  expect(await undo()).toMatchObject([{ label: 'b' }, { weight: 1 }])
  expect(await undo()).toMatchObject([{ label: 'a' }, { weight: 1 }])
})
