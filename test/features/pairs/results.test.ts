import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { answeredQuestion } from '../../../main/core/questions/history'
import { Review } from '../../../main/core/review/review'
import { range } from '../../../main/engine/collections'
import { pairKey } from '../../../main/features/pairs/keys'
import operations from '../../../main/features/pairs/results/operations'
import publishing from '../../../main/features/team/publish/publish'
import { mekiki, mekikiJson } from '../../support/cli'
import { MEANING, pairProject, PAIRS } from '../../support/pairs'
import { run, withProject } from '../../support/project'
import { hasSharedData, sharedFile } from '../../support/shared-data'

/** Each answer is [id, annotator, answer], with the other pair's id for a preference. */
async function studyOf(question, answers, pairs: object[] = PAIRS) {
  const study = pairProject()
  await study.add(pairs)
  await study.declare([{ name: 'q', prompt: 'Well?', ...question }])
  if (answers.length > 0)
    await study.answer(answers.map(([id, annotator, answer, other]) => ({ id, annotator, answer, other })))
  const call = (name: keyof typeof operations, input = {}) => run(operations[name], study.project, input)
  const means = async (input = {}) =>
    Object.fromEntries((await call('results', input)).systems.map(({ system, mean }) => [system, mean.value]))
  async function exported(input = {}) {
    await call('export', { file: study.path('pairs.jsonl'), ...input })
    return readFileSync(study.path('pairs.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
  }
  return { ...study, call, means, exported }
}

const pairsOf = (sources: number, systems = ['alpha', 'beta']) =>
  range(sources).flatMap((at) =>
    systems.map((system) => ({
      id: `${at}-${system}`,
      system,
      source: `source ${at}`,
      candidate: `${system} ${at}`,
    })),
  )

const RATINGS = [
  ['1-alpha', 'A', 4],
  ['1-alpha', 'B', 3],
  ['1-alpha', 'C', 'unsure'],
  ['1-beta', 'A', 1],
  ['2-alpha', 'A', 4],
  ['2-beta', 'A', 2],
  ['2-beta', 'B', 2],
]

test('a mean is over pairs; unsure is missing, and conflicting answers count as their average', async () => {
  const { means, call } = await studyOf(MEANING, RATINGS)
  expect(await means()).toEqual({ alpha: (3.5 + 2.5) / 2, beta: (1 + 2.5) / 2 })
  expect((await call('results')).systems[0].distribution.map(({ value }) => value)).toEqual([
    0, 0.375, 0.25, 0.375,
  ])
  expect(await call('compare', { first: 'BETA', second: 'alpha' })).toMatchObject([
    { first: 'beta', value: -1.25, higher: null },
  ])
  await expect(call('compare', { first: 'alpha', second: 'gamma' })).rejects.toThrow(
    'no system is called gamma (alpha, beta)',
  )
})

test('a ruling takes the place of the votes', async () => {
  const { means, project } = await studyOf(MEANING, RATINGS)
  await withProject(project, (open) => {
    const item = { kind: answeredQuestion(open).kind, key: pairKey(PAIRS[1]) }
    new Review(open, 'D', 'item:ruling', item).answer([{ ...item, verdict: '3' }])
  })
  expect(await means()).toEqual({ alpha: 3, beta: (3 + 2.5) / 2 })
})

test('rulings alone give a comparison', async () => {
  const pairs = pairsOf(8)
  const { call, project } = await studyOf(MEANING, [], pairs)
  await withProject(project, (open) => {
    for (const pair of pairs) {
      const item = { kind: answeredQuestion(open).kind, key: pairKey(pair) }
      new Review(open, 'D', 'item:ruling', item).answer([
        { ...item, verdict: pair.system === 'beta' ? '4' : '1' },
      ])
    }
  })
  expect(await call('compare')).toMatchObject([{ value: 3, higher: 'beta' }])
})

test('the commands print their fixed fields, also for a system with no answers or one source', async () => {
  const { project } = await studyOf(MEANING, RATINGS, [
    ...PAIRS,
    { ...PAIRS[0], id: 'g', system: 'gamma', candidate: '別の文。' },
  ])
  expect(mekikiJson(['pairs', 'results', project, '--question', 'meaning'])).toMatchObject([
    { system: 'alpha', items: 2, mean: 3, low: expect.any(Number), high: expect.any(Number) },
    { system: 'beta' },
    { system: 'gamma', items: 0, mean: null, low: null, high: null },
  ])
  const [{ difference, low, high, p }] = mekikiJson([
    'pairs',
    'compare',
    project,
    'beta',
    'alpha',
    '--question',
    'meaning',
  ])
  expect([low < difference, difference, high >= 0, p >= 0.5]).toEqual([true, -1.25, true, true])
  expect(mekiki(['pairs', 'results', project]).stdout).toMatch(
    /alpha and beta are not separated; about \d+ more sources/,
  )
})

test('a question with no answers has empty results', async () => {
  for (const type of ['yes-no', 'preference']) {
    const { call } = await studyOf({ type }, [])
    expect(await call('results')).toMatchObject({ systems: [], unjudged: ['alpha', 'beta'], comparisons: [] })
    expect(await call('method')).toBeNull()
    await expect(call('compare', { first: 'alpha', second: 'beta' })).rejects.toThrow(
      'no pair of alpha has an answer to q',
    )
  }
})

test('one choice and several choices give a share for each, and a majority for each pair', async () => {
  const choices = ['omission', 'grammar', 'style']
  const one = await studyOf({ type: 'choice', choices }, [
    ['1-alpha', 'A', 'style'],
    ['1-alpha', 'B', 'omission'],
    ['1-beta', 'A', 'style'],
  ])
  expect(await one.means()).toEqual({ alpha: 0.5, beta: 0 })
  expect(await one.means({ choice: 'Style' })).toEqual({ alpha: 0.5, beta: 1 })
  expect((await one.exported()).map((row) => row.q_majority)).toEqual([null, 'style', null, null])
  await expect(one.means({ choice: 'tone' })).rejects.toThrow('no choice is called tone')

  const several = await studyOf({ type: 'choices', choices }, [
    ['1-alpha', 'A', 'none'],
    ['1-beta', 'A', 'omission; style'],
    ['1-beta', 'B', 'style'],
    ['2-beta', 'A', 'none'],
  ])
  expect(await several.means()).toEqual({ alpha: 0, beta: 0.5 })
  const { distribution } = (await several.call('results')).systems[1]
  expect(distribution.map(({ value }) => value)).toEqual([0.25, 0, 0.5, 0.5])
  expect(distribution[1].interval.high).toBeGreaterThan(0.5)
  expect((await several.exported({ worst: true }))[0]).toMatchObject({
    id: '1-beta',
    q_majority: 'style',
    q_answers: 2,
  })
})

test('corrections give the share corrected and their texts, which a report leaves out', async () => {
  const study = await studyOf({ type: 'text' }, [
    ['1-alpha', 'A', 'none'],
    ['1-beta', 'A', '会議は先に延びた。'],
    ['1-beta', 'B', 'none'],
  ])
  expect(await study.means()).toEqual({ alpha: 0, beta: 0.5 })
  expect((await study.call('results')).corrections).toEqual([
    [],
    [{ id: '1-beta', candidate: '会議は中止された。', corrections: ['会議は先に延びた。'] }],
  ])
  await run(publishing.publish, study.project, { folder: study.path('report') })
  expect(readFileSync(study.path('report/report.html'), 'utf8')).not.toContain('会議')
})

test('identical outputs tie, for the part of the comparisons that has been judged', async () => {
  const pairs = pairsOf(20).map((pair, at) => (at < 20 ? pair : { ...pair, candidate: 'the same' }))
  const wins = (sources: number) => range(sources).map((at) => [`${at}-alpha`, 'A', 'first', `${at}-beta`])
  for (const judged of [2, 10]) {
    const { means } = await studyOf({ type: 'preference' }, wins(judged), pairs)
    expect(await means()).toEqual({ alpha: expect.closeTo(0.75), beta: expect.closeTo(0.25) })
  }
  const { call } = await studyOf({ type: 'preference' }, wins(10), pairs)
  expect((await call('compare'))[0].advice.en).toBe('alpha is preferred to beta.')
  const { total, rows } = await call('behind', { system: 'beta', answer: 'loss', limit: 1 })
  expect([total, rows[0].outputs.map(({ system }) => system), rows[0].outputs[0].answers.votes]).toEqual([
    10,
    ['beta', 'alpha'],
    [['A', 'loss', null]],
  ])
})

test('systems that were never compared are not ranked against each other', async () => {
  const answers = range(10).flatMap((at) => [
    [`${at}-a`, 'A', 'first', `${at}-b`],
    [`${at}-c`, 'A', 'second', `${at}-d`],
  ])
  const { call } = await studyOf({ type: 'preference' }, answers, pairsOf(10, ['a', 'b', 'c', 'd']))
  expect((await call('results')).systems.map(({ system, group }) => system + group)).toEqual([
    'a1',
    'b1',
    'd2',
    'c2',
  ])
  expect(await call('compare', { first: 'a', second: 'c' })).toMatchObject([
    { value: 1, p: 1, higher: null, adjusted: null },
  ])
})

test("a lead that is only the raters' strictness names no winner", async () => {
  // Kind answers two points over Harsh, and rates most of alpha.
  const answers = pairsOf(40).map(({ id, system }, at) => {
    const source = Math.floor(at / 2)
    const isKind = (system === 'alpha') === source % 5 > 0
    return [id, isKind ? 'Kind' : 'Harsh', 1 + (source % 2) + (isKind ? 2 : 0)]
  })
  const { call } = await studyOf(MEANING, answers, pairsOf(40))
  const { comparisons, raters } = await call('results')
  expect(comparisons).toMatchObject([
    { value: expect.closeTo(1.2), adjusted: { value: expect.closeTo(0, 0) }, isUneven: true, higher: null },
  ])
  expect(comparisons[0].p).toBeGreaterThan(0.05)
  expect(comparisons[0].interval.low).toBeLessThan(0)
  expect(raters.map(({ leniency }) => leniency)).toEqual([expect.closeTo(-1, 0), expect.closeTo(1, 0)])
})

test('a figure opens its pairs: the worst first, by answer, by word, or beside another system', async () => {
  const { call } = await studyOf(MEANING, RATINGS)
  const idsOf = async (selection) =>
    (await call('behind', selection)).rows.map(({ outputs }) => outputs.map(({ id }) => id).join(' '))
  expect(await idsOf({ system: 'alpha' })).toEqual(['2-alpha', '1-alpha'])
  expect(await idsOf({ answer: '1' })).toEqual(['1-beta'])
  expect(await idsOf({ system: 'beta', search: '薬' })).toEqual(['2-beta'])
  expect(await idsOf({ system: 'alpha', against: 'beta', sort: 'best' })).toEqual([
    '1-alpha 1-beta',
    '2-alpha 2-beta',
  ])
})

test("an export keeps every pair and the file's own columns", async () => {
  const { exported } = await studyOf(
    MEANING,
    RATINGS.slice(0, 3),
    PAIRS.map((pair) => ({ ...pair, topic: 'news', meaning_mean: 9 })),
  )
  const rows = await exported()
  expect(rows[0]).toEqual({
    ...PAIRS[0],
    meaning_mean: 3.5,
    meaning_answers: 2,
    topic: 'news',
    meaning_mean_original: 9,
  })
  expect(rows.map((row) => row.meaning_mean)).toEqual([3.5, null, null, null])
})

test("an annotator's file gives no results", async () => {
  const { call, project, path } = await studyOf(MEANING, RATINGS)
  await withProject(project, (open) => open.setSetting('assignee', 'A'))
  for (const name of ['results', 'compare', 'behind', 'method', 'export'] as const)
    await expect(call(name, { file: path('out.csv') })).rejects.toThrow("this is an annotator's file")
})

test('a report needs no gold version, and states its method in Japanese too', async () => {
  const { project, path } = await studyOf({ ...MEANING, name: 'a/b' }, RATINGS)
  await run(publishing.publish, project, { folder: path('report'), language: 'ja' })
  expect(readdirSync(path('report/tables'))).toEqual(
    expect.arrayContaining(['csv', 'tex', 'xlsx'].map((format) => `pairs-1-a-b-means.${format}`)),
  )
  expect(readFileSync(path('report/text/pairs-1-a-b.txt'), 'utf8')).toMatch(
    /2 システム（alpha, beta）.*1 から 4 の尺度.*Holm/,
  )
})

test.skipIf(!hasSharedData)('the ratings of JADES give its published means and agreement', async () => {
  const { project, add } = pairProject()
  await add([], { files: [sharedFile('pairs/jades.jsonl.gz')] })
  const { systems, sources } = await run(operations.results, project, { question: 'meaning' })
  expect([
    sources,
    ...systems.map(({ system, items, mean }) => `${system} ${items} ${mean.value.toFixed(3)}`),
  ]).toEqual([372, 'Reference 200 2.902', 'BART 200 2.500', 'EditNTS 200 2.065'])
  expect((await run(operations.method, project, { question: 'meaning' })).en).toContain(
    'ordinal level was 0.542',
  )
})
