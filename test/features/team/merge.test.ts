import { existsSync, readFileSync } from 'node:fs'
import fc from 'fast-check'
import { afterEach, expect, test, vi } from 'vitest'
import { listBackups } from '../../../main/core/backups'
import { freezeGold } from '../../../main/core/freeze'
import { frozenItems } from '../../../main/core/gold'
import { allGuidelines, writeGuidelines } from '../../../main/core/guidelines'
import { recordAnswers, undoLastAction } from '../../../main/core/log/record'
import { addList, allLists } from '../../../main/core/review/lists'
import { addRun } from '../../../main/core/runs'
import { seededRandom, shuffled } from '../../../main/engine/random'
import { candidateCount } from '../../../main/features/corpus/candidates'
import corpus from '../../../main/features/corpus/operations'
import { listSources } from '../../../main/features/corpus/sources'
import { lexiconEdits, setEdit } from '../../../main/features/light-verbs/lexicon/lexicon'
import ranking from '../../../main/features/ranking/operations'
import { listRankings } from '../../../main/features/ranking/rankings'
import { conflictsOf } from '../../../main/features/team/disputes'
import { allInstances, instanceFiles } from '../../../main/features/training/data/instances'
import training from '../../../main/features/training/data/operations'
import { addText } from '../../support/corpus'
import { run } from '../../support/project'
import { answer, answerAll, merge, NOUNS, paraphrase, stateOf, workspace } from '../../support/team'
import { addRows } from '../../support/topics'

afterEach(() => vi.useRealTimers())

const verdicts = (project) => stateOf(project).answers.map(({ verdict }) => verdict)

const step = fc.record({
  laptop: fc.nat(2),
  action: fc.constantFrom('answer', 'answer', 'answer', 'rule', 'undo', 'guide', 'return', 'sync'),
  annotator: fc.constantFrom('A', 'B'),
  noun: fc.constantFrom(...NOUNS.slice(0, 2)),
  verdict: fc.constantFrom('yes', 'no', 'unsure', null),
  year: fc.integer({ min: 1990, max: 2060 }),
})

test('files merged in any order, twice, half done or with wrong clocks give one result', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 20 }), fc.nat(), async (steps, seed) => {
      const { project, copy } = workspace()
      const laptops = [copy(project), copy(project), copy(project)]
      const halfDone = []
      for (const [index, { laptop, action, annotator, noun, verdict, year }] of steps.entries()) {
        const here = laptops[laptop]
        vi.setSystemTime(new Date(year, 0, index))
        const judgment = { item: paraphrase(noun), verdict, prediction: { verdict: 'yes', score: index } }
        const author = { annotator, queue: 'learn', adjudicates: action === 'rule' }
        if (action === 'undo') undoLastAction(here, author)
        else if (action === 'guide') writeGuidelines(here, `Rule ${index}`, annotator)
        else if (action === 'return') halfDone.push(copy(here))
        else if (action === 'sync') await merge(here, [laptops[(laptop + 1) % 3]])
        else recordAnswers(here, author, [judgment])
      }
      vi.useRealTimers()
      const piecemeal = copy(project)
      await merge(project, laptops)
      for (const file of shuffled([...laptops, ...halfDone, laptops[0]], seededRandom(seed)))
        await merge(piecemeal, [file])
      await merge(laptops[2], [laptops[1], laptops[0]])
      expect(stateOf(piecemeal)).toEqual(stateOf(project))
      expect(stateOf(laptops[2])).toEqual(stateOf(project))
    }),
    { numRuns: 15, seed: 7, endOnFailure: true },
  )
})

test('an older copy never overrides a newer answer, even with a clock that runs ahead', async () => {
  const { project, copy } = workspace()
  vi.setSystemTime(new Date(2099, 0))
  answer(project, 'A', '影響', 'yes')
  const older = copy(project)
  vi.setSystemTime(new Date(1999, 0))
  answer(project, 'A', '影響', 'no')
  expect((await merge(project, [older])).added).toBe(0)
  expect((await merge(older, [project])).annotators).toMatchObject([{ annotator: 'A', changed: 1 }])
  expect([verdicts(project), verdicts(older)]).toEqual([['no'], ['no']])
})

test('two answers by one person on two laptops are a conflict, until they answer again', async () => {
  const { project, copy } = workspace()
  const [home, lab] = [copy(project), copy(project)]
  answerAll(home, { A: 'yy' })
  answerAll(lab, { A: 'ny' })
  expect((await merge(project, [home, lab])).annotators).toMatchObject([{ added: 1, conflicts: 1 }])
  expect(conflictsOf(project)).toMatchObject([
    { annotator: 'A', answers: [{ verdict: 'no' }, { verdict: 'yes' }] },
  ])
  answer(project, 'A', '影響', 'no')
  await merge(project, [home])
  expect(conflictsOf(project)).toEqual([])
})

test('fault: merging one file twice adds nothing', async () => {
  const { project, copy } = workspace()
  const file = copy(project)
  answerAll(file, { A: 'yn' })
  expect(await merge(project, [file, file])).toMatchObject({ added: 2, files: [{ added: 2 }, { added: 0 }] })
  expect(await merge(project, [file])).toMatchObject({ added: 0, isEmpty: true })
  expect(listBackups(project.path)).toMatchObject([{ reason: 'merge' }])
})

test('a preview says what the merge will, and changes neither file', async () => {
  const { project, copy } = workspace()
  answerAll(project, { A: 'yy' })
  const file = copy(project)
  answerAll(file, { B: 'n-y' })
  answer(file, 'A', '感動', null)
  file.close()
  const before = [stateOf(project), readFileSync(file.path).toString('base64')]
  const preview = await merge(project, [file], true)
  expect([stateOf(project), readFileSync(file.path).toString('base64')]).toEqual(before)
  expect(preview).toMatchObject({ added: 3, labelsChanged: 2, annotators: [{ withdrawn: 1 }, { added: 2 }] })
  expect(await merge(project, [file])).toEqual(preview)
})

test("another project's file is refused, and nothing of the others is merged", async () => {
  const { project, copy, open, folder } = workspace()
  const [ours, foreign] = [copy(project), open()]
  answerAll(ours, { A: 'y' })
  answerAll(foreign, { B: 'y' })
  await expect(merge(project, [ours, foreign])).rejects.toThrow(
    `${foreign.path}: this is another project's file`,
  )
  expect(verdicts(project)).toEqual([])
  const missing = { path: folder.path('new.mekiki') }
  await expect(merge(missing, [ours, foreign])).rejects.toThrow('another project')
  expect(existsSync(missing.path)).toBe(false)
})

test.for([
  ["UPDATE events SET supersedes = '{'", 'damaged'],
  ["UPDATE events SET supersedes = '7'", 'damaged'],
  ["UPDATE events SET context = 'x'", 'damaged'],
  ["UPDATE events SET verdict = 'perhaps'", 'no paraphrase item can have'],
  ["UPDATE items SET kind = 'poem'", 'no kind of item is called poem'],
  ["INSERT INTO lists VALUES ('1', 'x', 'other', '{}', '')", 'damaged'],
  ["INSERT INTO settings VALUES ('lexicon', '[1]')", 'damaged'],
])('a file after %s is refused by name', async ([sql, cause]) => {
  const { project, copy } = workspace()
  const file = copy(project)
  answerAll(file, { A: 'y' })
  file.run(sql)
  await expect(merge(project, [file])).rejects.toThrow(new RegExp(`^[^:]*1\\.mekiki: [^/]*${cause}`))
  expect(verdicts(project)).toEqual([])
})

test('whatever else a copy added is merged or reported', async () => {
  const { project, copy } = workspace()
  const file = copy(project)
  answerAll(file, { A: 'yn' })
  addList(file, { name: 'held out', purpose: 'test', settings: {} }, [paraphrase('影響')])
  writeGuidelines(file, 'Read twice.', 'A')
  const gold = await freezeGold(file, 'v1', { kind: 'paraphrase' })
  setEdit(file, 'verbs', '誘い', '誘う')
  setEdit(file, 'verbs', '動き', '動く')
  setEdit(project, 'verbs', '動き', null)
  await addRun(file, { kind: 'fit', settings: {} }, () => ({ result: null }))

  const { files } = await merge(project, [file])
  expect(files[0]).toMatchObject({ parts: [{ added: 1, kept: 1 }], leftBehind: [{ kind: 'fit', runs: 1 }] })
  expect(allLists(project)).toMatchObject([{ name: 'held out', purpose: 'test', size: 1 }])
  expect(project.setting('guideline')).toBe(allGuidelines(file)[0].id)
  expect(frozenItems(project, gold.id)).toEqual(frozenItems(file, gold.id))
  expect(lexiconEdits(project).verbs).toEqual([
    ['動き', null],
    ['誘い', '誘う'],
  ])
})

test('shards of a corpus combine into a new project, which takes the id of the judged file', async () => {
  const { project, open, folder } = workspace()
  answerAll(project, { A: 'y' })
  const shards = [open(), open()]
  for (const [index, shard] of shards.entries()) {
    await addText(shard.path, folder.write(`${index}.txt`, `第${index}章が影響を与えた。`))
  }
  const path = folder.path('whole.mekiki')
  await merge({ path }, [shards[0], project, shards[1]])
  const whole = open(path)
  expect([whole.id, candidateCount(whole, { n: '影響', c: 'を', v: '与える' })]).toEqual([project.id, 2])
})

test('an older copy does not bring back what was removed, and still brings what is new', async () => {
  const { project, folder, copy } = workspace()
  await addText(project.path, folder.write('a.txt', '長雨が影響を与えた。'))
  await addRows(project, [{ id: '1', text: '雨だ', label: 'a' }])
  const { id } = await run(ranking.rankDemo, project)
  const older = copy(project)
  await addRows(older, [{ id: '2', text: '晴れだ', label: 'b' }])
  await run(corpus.remove, project, { sources: [1] })
  await run(training.data.remove, project, { file: instanceFiles(project)[0].id })
  await run(ranking.remove, project, { id })
  expect((await merge(project, [older])).files[0].parts).toMatchObject([
    { title: { en: 'instances' }, added: 1 },
  ])
  expect([listSources(project), listRankings(project), allInstances(project)]).toMatchObject([
    [],
    [],
    [{ id: '2' }],
  ])
})
