import { existsSync, readFileSync, utimesSync } from 'node:fs'
import { expect, test } from 'vitest'
import operations from '../../main/core/answers/operations'
import { briefRows } from '../../main/core/answers/table'
import { SELECT_ANSWERS } from '../../main/core/log/answers'
import { appendEvents } from '../../main/core/log/events'
import { logRevision } from '../../main/core/log/items'
import { Action, recordAnswers } from '../../main/core/log/record'
import { itemOf } from '../../main/core/review/kinds'
import { compareText } from '../../main/engine/collections'
import training from '../../main/features/training/review/operations'
import { emptyProject, paraphrase } from '../support/judgments'
import { run } from '../support/project'
import { toJsonLines } from '../support/scratch'
import { addRows } from '../support/topics'
import { scratch } from '../support/vitest'

const { add, undoImport, imports, export: exportAnswers, page } = operations.answers
const row = (n: string, verdict: string, more = {}) => ({
  n,
  c: 'を',
  v: '与える',
  form: 'する',
  verdict,
  ...more,
})
const MONDAY = ['影響', '感動', '刺激'].map((n) => row(n, 'yes'))
const TUESDAY = [row('影響', 'no'), row('感動', 'yes'), row('評価', 'yes')]

function setUp() {
  const [folder, project] = [scratch(), emptyProject()]
  const write = (name: string, rows: object[]) => folder.write(name, toJsonLines(rows))
  return {
    folder,
    project,
    write,
    bring: (name: string, rows: object[], options = {}) =>
      run(add, project, { file: write(name, rows), annotator: 'A', ...options }),
    answers: () =>
      [...briefRows(project, ['paraphrase'])]
        .map(({ annotator, n, verdict }) => `${annotator} ${n} ${verdict}`)
        .sort(compareText),
  }
}

test('a file that comes again, under any name or with rows added, does not undo later corrections', async () => {
  const { bring, answers } = setUp()
  await bring('mon.jsonl', MONDAY)
  expect(await bring('tue.jsonl', TUESDAY)).toMatchObject({
    added: 2,
    new: 1,
    changed: 1,
    unchanged: 1,
    older: 0,
  })
  const corrected = answers()
  expect(await bring('copy of mon.jsonl', MONDAY)).toMatchObject({
    added: 0,
    older: 1,
    unchanged: 2,
    import: null,
  })
  expect(answers()).toEqual(corrected)
  expect(await bring('mon.jsonl', [...MONDAY, row('許可', 'no')])).toMatchObject({
    new: 1,
    older: 1,
    changed: 0,
  })
  expect(await bring('wed.jsonl', [row('影響', 'yes'), row('許可', 'no')])).toMatchObject({
    changed: 1,
    older: 0,
  })
})

test('a file saved before an answer was given does not replace it', async () => {
  const { project, write, bring, answers } = setUp()
  const file = write('mon.jsonl', MONDAY)
  utimesSync(file, new Date('2020-01-06'), new Date('2020-01-06'))
  await bring('tue.jsonl', TUESDAY)
  expect(await run(add, project, { file, annotator: 'A' })).toMatchObject({ new: 1, older: 1 })
  expect(answers()).toContain('A 影響 no')
})

test('an export that was edited changes its answers, and the export as it was then does not', async () => {
  const { project, folder, bring, answers } = setUp()
  recordAnswers(project, { annotator: 'A' }, [
    { item: paraphrase('影響'), verdict: 'yes', answeredAt: '2020-01-06T00:00:00.000Z' },
  ])
  await run(exportAnswers, project, { file: folder.path('out.jsonl') })
  const exported = JSON.parse(readFileSync(folder.path('out.jsonl'), 'utf8'))
  expect(await bring('edited.jsonl', [{ ...exported, verdict: 'no' }])).toMatchObject({ changed: 1 })
  expect(await run(add, project, { file: folder.path('out.jsonl') })).toMatchObject({ older: 1 })
  expect(await bring('edited.jsonl', [{ ...exported, verdict: 'unsure' }])).toMatchObject({ changed: 1 })
  expect(answers()).toEqual(['A 影響 unsure'])
})

test('a preview counts as the import does, and saves nothing', async () => {
  const { project, folder, write, bring } = setUp()
  await bring('mon.jsonl', MONDAY)
  const before = logRevision(project)
  const preview = await bring('tue.jsonl', TUESDAY, { dryRun: true })
  expect(logRevision(project)).toBe(before)
  expect(await bring('tue.jsonl', TUESDAY)).toEqual({ ...preview, import: 2 })
  const input = { file: write('x.jsonl', MONDAY), annotator: 'A', dryRun: true }
  expect(await run(add, folder.path('none.mekiki'), input)).toMatchObject({ new: 3 })
  expect(existsSync(folder.path('none.mekiki'))).toBe(false)
})

test('undoing an import brings back what it replaced, keeps later answers, and lets the file in again', async () => {
  const { project, bring, answers } = setUp()
  await bring('mon.jsonl', MONDAY)
  const monday = answers()
  await bring('tue.jsonl', [
    ...TUESDAY.map((each) => ({ ...each, annotator: 'A' })),
    row('影響', 'no', { annotator: 'B' }),
  ])
  recordAnswers(project, { annotator: 'A' }, [{ item: paraphrase('評価'), verdict: 'no' }])
  await run(undoImport, project)
  expect(answers()).toEqual([...monday, 'A 評価 no'].sort(compareText))
  expect(await run(imports, project)).toMatchObject([{ file: 'tue.jsonl', undone: true }, { undone: false }])
  await expect(run(undoImport, project, { import: 2 })).rejects.toThrow('no such import')
  expect(await bring('tue.jsonl', TUESDAY.slice(0, 2))).toMatchObject({ changed: 1 })
})

test('an answer that two files gave comes back from the second when the first is undone', async () => {
  const { project, bring, answers } = setUp()
  await bring('mon.jsonl', MONDAY)
  await bring('tue.jsonl', TUESDAY)
  await run(undoImport, project, { import: 1 })
  expect(await bring('tue.jsonl', TUESDAY)).toMatchObject({ new: 1, older: 0 })
  expect(answers()).toEqual(['A 影響 no', 'A 感動 yes', 'A 評価 yes'])
})

test('people in a file are mapped, and several never become one', async () => {
  const { bring, answers } = setUp()
  const by = (...names: string[]) => names.map((annotator) => row('影響', 'yes', { annotator }))
  await bring('one.jsonl', by('user-3'), { annotator: 'B' })
  await bring('three.jsonl', by('C', 'D', 'user-4'), { annotator: 'me', person: ['user-4=E'] })
  expect(answers()).toEqual(['B', 'C', 'D', 'E'].map((name) => `${name} 影響 yes`))
  await expect(bring('x.jsonl', by('C'), { person: ['user-9=E'] })).rejects.toThrow('no one called user-9')
})

test('○ and × are yes and no', async () => {
  const { bring, answers } = setUp()
  await bring('marks.jsonl', [row('影響', '○'), row('感動', '×')])
  expect(answers()).toEqual(['A 影響 yes', 'A 感動 no'])
})

test.each(['csv', 'xlsx', 'jsonl'])('answers of every kind read back whole from %s', async (format) => {
  const { project, folder } = setUp()
  const { keys } = await addRows(project, [
    { id: '1', text: '雨だ', label: 'a' },
    { id: '1', text: '晴れだ', label: 'b' },
    { id: '3', text: '雪だ' },
  ])
  const decide = (key, input) => run(training.review.decideOne, project, { key, ...input })
  await decide(keys[0], { verdict: 'relabel', to: '007' })
  await decide(keys[0], { verdict: 'downweight', weight: 0.5, comment: '=1+1' })
  await decide(keys[1], { verdict: 'relabel', to: 'a' })
  const item = (kind: string, key: string) => itemOf(project, { kind, key })
  const shown = {
    context: { sentence: '影響を与えた。' },
    prediction: { verdict: 'yes', score: 0.75 },
    elapsedMs: 1234,
  }
  recordAnswers(project, { annotator: 'B' }, [
    { item: paraphrase('影響'), verdict: 'no', ...shown },
    { item: item('label', keys[2]), verdict: 'label', value: 'b' },
    { item: item('row', JSON.stringify(['t.csv', 'y', 3, 'abc'])), verdict: 'mislabelled' },
    { item: item('candidate', 'を\t与える\t仕事'), verdict: 'no-verb' },
    { item: item('rewrite', `${paraphrase('影響').key}\t${JSON.stringify([' 甲', '乙'])}`), verdict: 'bad' },
  ])
  recordAnswers(project, { annotator: 'C', adjudicates: true }, [
    { item: paraphrase('影響'), verdict: 'yes' },
  ])
  const action = new Action(project)
  const events = ['yes', 'no'].map((verdict) =>
    action.event({ annotator: 'D' }, [], { item: paraphrase('感動'), verdict }),
  )
  project.transaction(() => appendEvents(project, { item: paraphrase('感動'), events }))

  const file = folder.path(`out.${format}`)
  const { exported } = await run(exportAnswers, project, { file })
  const other = emptyProject()
  expect(await run(add, other, { file })).toMatchObject({ added: exported })
  const everything = (of) => of.all(`${SELECT_ANSWERS} ORDER BY i.kind, i.key, a.annotator, a.verdict`)
  expect(everything(other)).toEqual(everything(project))
  for (const again of [other, project])
    expect(await run(add, again, { file })).toMatchObject({ added: 0, older: 0 })
})

test('answers are found by their phrase, their annotator, their comment or their text', async () => {
  const { project, bring } = setUp()
  await bring('a.jsonl', [
    row('影響', 'yes', { annotator: 'Sato' }),
    row('感動', 'no', { annotator: '鈴木', comment: '使役が必要' }),
  ])
  const { keys } = await addRows(project, [{ id: 'x1', text: '雨だ', label: 'a' }])
  await run(training.review.decideOne, project, { key: keys[0], verdict: 'keep' })
  const found = async (search: string, kind = 'paraphrase') =>
    (await run(page, project, { kind, search, limit: 9 })).rows.map(({ fields }) => fields.n ?? fields.id)
  for (const search of ['影響する', '影響を与える', 'sato', '与える Sato'])
    expect(await found(search)).toEqual(['影響'])
  for (const search of ['鈴木', '使役']) expect(await found(search)).toEqual(['感動'])
  expect([await found('雨', 'instance'), await found('雪', 'instance'), await found('影響 鈴木')]).toEqual([
    ['x1'],
    [],
    [],
  ])
})

test('a column that first appears late in a JSON file is read', async () => {
  const { bring, project } = setUp()
  const rows = Array.from({ length: 1200 }, (_, i) => row(`名詞${i}`, 'yes'))
  await bring('long.jsonl', [...rows, row('影響', 'no', { comment: 'late' })])
  expect(project.all('SELECT verdict, comment FROM events WHERE comment NOTNULL')).toEqual([
    { verdict: 'no', comment: 'late' },
  ])
})
