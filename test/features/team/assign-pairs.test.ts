import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { askedQuestions, declareLabels, labelDeclaration } from '../../../main/core/questions/history'
import { checkedDeclarations } from '../../../main/core/questions/declaration'
import { addList } from '../../../main/core/review/lists'
import { groupBy } from '../../../main/engine/collections'
import annotating from '../../../main/features/team/annotators'
import assigning from '../../../main/features/team/assign/operations'
import operations from '../../../main/features/team/operations'
import { BETTER, ERRORS, judgeAll, MEANING, pairsWorkspace } from '../../support/pairs-team'
import { findLabel } from '../../../main/core/log/items'
import { itemOf } from '../../../main/core/review/kinds'
import { allInstances } from '../../../main/features/training/data/instances'
import { mekikiJson } from '../../support/cli'
import { run } from '../../support/project'
import { answerAll, merge, NOUNS, paraphrase, stateOf } from '../../support/team'

const nameOf = ({ kind }) => kind.split('@')[0]
const usual = (item) =>
  ({ meaning: { verdict: '3' }, errors: { verdict: 'chosen', value: 'lost' }, better: { verdict: 'a' } })[
    nameOf(item)
  ]
const answersIn = (project) => project.count('SELECT count(*) FROM answers')
const checksOf = (project) => run(annotating.annotators.checks, project)

test('each annotator gets every pair in an order of their own, with its questions together, and judges offline', async () => {
  const { project, assign, rate } = await pairsWorkspace([MEANING, ERRORS, BETTER])
  await rate('meaning', { 'own-0-0': [1] })
  const files = await assign(['X', 'Y'])
  const [first, second] = files.map((file) => judgeAll(file, usual))
  expect(first).toHaveLength(6 * (2 * 2 + 1))
  expect(first.map(({ key }) => key)).not.toEqual(second.map(({ key }) => key))
  expect(
    first
      .map(nameOf)
      .join(' ')
      .replace(/meaning errors|better/g, '')
      .trim(),
  ).toBe('')
  const sources = first.map(({ content }) => content.source)
  expect(sources).toEqual([...groupBy(sources, (source) => source).values()].flat())
  expect(sources).toContain('either/or 3')
  expect(first.find((item) => nameOf(item) === 'meaning').related).toHaveLength(2)
  expect(await merge(project, files)).toMatchObject({ added: 60, assignments: [{ owed: 0 }, { owed: 0 }] })
})

test('a blind file holds no system, id, file name, column or reference, and has the declared labels', async () => {
  const { project, assign, rate, declare } = await pairsWorkspace([MEANING, BETTER])
  await rate('meaning', { 'own-0-0': [1, 2] })
  declareLabels(
    project,
    checkedDeclarations([{ name: 'topic', prompt: 'Topic?', type: 'label', choices: ['x', 'y'] }])[0],
  )
  const [file] = await assign(['A'])
  const shown = JSON.stringify(judgeAll(file, usual))
  file.checkpoint()
  expect(readFileSync(file.path, 'latin1')).toContain('candidate 5.1')
  expect(readFileSync(file.path, 'latin1') + shown).not.toMatch(
    /SecretGPT|HiddenRules|own-\d|Private|table-\d/i,
  )
  expect(labelDeclaration(file)).toEqual(labelDeclaration(project))
  declare([{ ...MEANING, showReference: true }])
  const [withReferences] = await assign(['A'])
  expect(judgeAll(withReferences, usual)[0].content.references).toEqual([
    expect.stringContaining('PrivateReference'),
  ])
})

test('a size counts pairs and keeps sources whole, and later rounds take the rest', async () => {
  const { assign } = await pairsWorkspace([MEANING, ERRORS])
  const keysOf = async (plan) => judgeAll((await assign(['A'], plan))[0], usual).map(({ key }) => key)
  const [pilot, rest, again] = [await keysOf({ size: 5 }), await keysOf({}), await keysOf({ size: 1 })]
  expect([pilot.length, rest.length, again.length]).toEqual([8, 16, 4])
  expect(new Set([...pilot, ...rest]).size).toBe(12)
})

test('answers come back to their own question, though it has changed or is new to the project', async () => {
  const { project, assign, declare, copy, open } = await pairsWorkspace()
  const [file] = await assign(['A'])
  judgeAll(file, usual)
  const other = copy(project)
  declare([{ ...MEANING, max: 7 }])
  await merge(project, [file])
  expect(askedQuestions(project).map(({ declaration }) => declaration.max)).toEqual([7])
  expect(
    (await run(operations.agreement.figures, project, { question: 'meaning@1', by: 'annotator' }))[0].answers,
  ).toBe(12)

  declare([ERRORS], other)
  const [{ file: path }] = await run(assigning.assignments.write, other, {
    annotators: ['B'],
    queue: 'pairs',
    name: 'late',
    folder: `${file.path}-out`,
  })
  const late = open(path)
  judgeAll(late, usual)
  expect(await merge(project, [late], true)).toMatchObject({
    added: 12,
    annotators: [{ annotator: 'B', added: 12 }],
  })
  await merge(project, [late])
  expect(answersIn(project)).toBe(24)
})

test.each([
  ["verdict = '5'", 'meaning', '"5", which no meaning item can have'],
  ["value = 'note'", 'meaning', '"3:note"'],
  ["value = 'lost; invented'", 'errors', 'which no errors item can have'],
  ['value = NULL', 'errors', 'which no errors item can have'],
])('a merge refuses a file with %s on %s', async (change, question, message) => {
  const { project, assign } = await pairsWorkspace([MEANING, ERRORS], 1)
  const [file] = await assign(['A'])
  judgeAll(file, usual)
  file.run(`UPDATE events SET ${change} WHERE item IN (SELECT id FROM items WHERE kind LIKE '${question}@%')`)
  await expect(merge(project, [file])).rejects.toThrow(message)
  expect(answersIn(project)).toBe(0)
})

test('made-up checks look like any pair, are reported on, and count nowhere else', async () => {
  const { project, assign, table, copy } = await pairsWorkspace([MEANING, ERRORS])
  const checks = table([
    { source: 'either/or 0', candidate: 'nonsense', meaning: 1 },
    { source: 'either/or 1', candidate: 'either/or 1', meaning: 4 },
  ])
  const files = await assign(['X', 'Y'], { checks, size: 2 })
  const [before, careful] = [copy(project), { nonsense: '1', 'either/or 1': '4' }]
  const shown = judgeAll(files[0], (item) =>
    nameOf(item) === 'meaning' ? { verdict: careful[item.content.candidates[0]] ?? '2' } : usual(item),
  )
  judgeAll(files[1], usual)
  // Each comes with both questions, among the candidates of its source.
  const ofSource = shown.filter(({ content }) => content.source === 'either/or 0')
  expect(ofSource.map(nameOf).join()).toBe('meaning,errors,meaning,errors,meaning,errors')
  expect(files[0].count('SELECT count(*) FROM checks')).toBe(0)

  const expected = [
    { annotator: 'X', checks: 2, answered: 2, right: 2, offBy: 0, bias: 0 },
    { annotator: 'Y', checks: 2, answered: 2, right: 0, offBy: 1.5, bias: 0.5 },
  ]
  expect((await merge(project, files, true)).checks).toMatchObject(expected)
  expect(await checksOf(project)).toMatchObject([{ answered: 0 }, { answered: 0 }])
  expect(await merge(project, files)).toMatchObject({
    added: 8,
    assignments: [
      { total: 4, owed: 0 },
      { total: 4, owed: 0 },
    ],
  })
  expect(answersIn(project)).toBe(8)
  expect((await merge(project, files)).isEmpty).toBe(true)
  await merge(before, [project])
  for (const each of [project, before]) expect(await checksOf(each)).toMatchObject(expected)
})

test('checks from a gold version count as usual where the pair is in the share anyway', async () => {
  const { project, assign, rate } = await pairsWorkspace()
  await rate('meaning', { 'own-0-0': [3, 4], 'own-0-1': [1, 1], 'own-1-0': [1, 4] })
  await run(operations.gold.freeze, project, { name: 'pilot' })
  const [file] = await assign(['X'], { checksFromGold: 'pilot' })
  expect(judgeAll(file, usual)).toHaveLength(12)
  expect(await merge(project, [file])).toMatchObject({
    added: 12,
    checks: [{ checks: 2, right: 1, offBy: 1.25, bias: 0.75 }],
  })
})

test('checks work for any kind, are answered afresh, and stay out of a test sample', async () => {
  const { project, assign, open, folder } = await pairsWorkspace()
  answerAll(project, { A: 'yn', B: 'ny' })
  const file = folder.write(
    'rulings.csv',
    `n,c,v,form,verdict\n${NOUNS.slice(0, 2)
      .map((n) => `${n},を,与える,する,yes\n`)
      .join('')}`,
  )
  await run(operations.disputes.addRulings, project, { file, annotator: 'S' })
  addList(
    project,
    { name: 'held', purpose: 'test', settings: {} },
    NOUNS.slice(2, 6).map((n) => paraphrase(n)),
  )
  const plan = { queue: undefined, sample: 'held', checksFromRulings: true }
  await expect(assign(['A'], { ...plan, blind: false })).rejects.toThrow('need a blind file')
  const [own] = await assign(['A'], plan)
  expect(own.all('SELECT count(*) AS size FROM list_items GROUP BY list')).toEqual([{ size: 6 }, { size: 6 }])
  const earlier = stateOf(project).answers

  const [{ file: path, checks }] = await run(assigning.assignments.reassign, project, {
    round: 'round-1',
    annotator: 'A',
    to: 'A',
    folder: folder.path('out'),
  })
  const again = open(path)
  expect([checks, judgeAll(again, () => ({ verdict: 'yes' })).length]).toEqual([2, 6])
  expect(await merge(project, [again])).toMatchObject({
    added: 4,
    checks: [{ annotator: 'A', checks: 2, right: 2, offBy: null }],
  })
  expect(stateOf(project).answers).toEqual(expect.arrayContaining(earlier))
  expect(project.all('SELECT count(*) AS size FROM list_items GROUP BY list')).toEqual([
    { size: 4 },
    { size: 4 },
    { size: 4 },
  ])
})

test('a faulty file of checks is refused by line', async () => {
  const { assign, folder } = await pairsWorkspace()
  const from = (row: string) =>
    assign(['A'], { checks: folder.write('checks.csv', `id,question,answer\n${row}\n`) })
  await expect(from('own-0-0,meaning,5')).rejects.toThrow('checks.csv:2: answer cannot be "5"')
  await expect(from('nobody,meaning,1')).rejects.toThrow('checks.csv:2: it names no item')
  await expect(from('own-0-0,meening,1')).rejects.toThrow('checks.csv:2: no question is called meening')
})

test("a check on an instance's label is named by its id, and labels nothing", async () => {
  const { project, assign, table } = await pairsWorkspace()
  mekikiJson([
    'instances',
    'add',
    project.path,
    table(['a', 'b', 'c'].map((id) => ({ id, text: `text ${id}` }))),
  ])
  const items = allInstances(project).map(({ key }) => itemOf(project, { kind: 'label', key }))
  addList(project, { name: 'some', purpose: 'training', settings: {} }, items.slice(0, 2))
  const [file] = await assign(['A'], {
    queue: undefined,
    sample: 'some',
    checks: table([{ id: 'c', label: 'good' }]),
  })
  expect(judgeAll(file, () => ({ verdict: 'label', value: 'bad' }))).toHaveLength(3)
  expect(await merge(project, [file])).toMatchObject({ added: 2, checks: [{ answered: 1, right: 0 }] })
  expect(findLabel(project, items[2])).toBeUndefined()
})
