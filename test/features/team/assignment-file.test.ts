// format-2-round.zip is a project and its four files, made by the release of format 2 from model-written data. A has answered.
import { readFileSync } from 'node:fs'
import { unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { findGold } from '../../../main/core/gold'
import { allGuidelines, writeGuidelines } from '../../../main/core/guidelines'
import { recordAnswers } from '../../../main/core/log/record'
import { cardOf, itemOf } from '../../../main/core/review/kinds'
import { addList, itemsOfList } from '../../../main/core/review/lists'
import { Review } from '../../../main/core/review/review'
import corpusOperations from '../../../main/features/corpus/operations'
import { rankIntoProject } from '../../../main/features/ranking/operations'
import { assign } from '../../../main/features/team/assign/assign'
import { assignmentProgress } from '../../../main/features/team/assign/assignments'
import { conflictsOf, countDisputes } from '../../../main/features/team/disputes'
import { allInstances } from '../../../main/features/training/data/instances'
import dataOperations from '../../../main/features/training/data/operations'
import { analyse } from '../../../main/features/training/models/analyse'
import { statesIn } from '../../../main/features/training/state'
import { run } from '../../support/project'
import { merge, paraphrase, workspace } from '../../support/team'

const TASTES = `id,text,label,domain
s1,甘いケーキを食べた,sweet,a
s2,甘い菓子を買った,sweet,a
s3,辛いカレーを食べた,spicy,a
s4,辛い鍋を作った,spicy,a
s5,辛い麺が好きだ,spicy,a
t1,甘いパンを焼いた,,b
t2,辛い鍋を囲んだ,,b
`

async function handOut({ project, folder, open }, items, blind: boolean) {
  const sample = addList(project, { name: 'sample', purpose: 'training', settings: {} }, items)
  const plan = { sample, annotators: ['A'], overlap: 1, blind, seed: 0 }
  return open((await assign(project, plan, folder.path('out')))[0].file)
}

async function withTastes() {
  const space = workspace()
  await run(dataOperations.data.add, space.project, { file: space.folder.write('tastes.csv', TASTES) })
  const instance = (kind: string, id: string) =>
    itemOf(space.project, { kind, key: allInstances(space.project).find((each) => each.id === id).key })
  return { ...space, instance }
}

test("no file holds the supervisor's folders or name, or anyone else's words, whatever its items", async () => {
  const space = await withTastes()
  const { project, folder, instance } = space
  await run(corpusOperations.add, project, {
    files: [folder.write('news.txt', '雨が影響を与えた。歌が感動を与えた。')],
  })
  const source = { path: folder.write('t.csv', readFileSync('resources/demo/transcripts.csv')), options: {} }
  const settings = { label: 'やり直し', positive: 'あり', estimator: 'auto', lambda: 1e-4 } as const
  await rankIntoProject(
    project,
    { settings, test: { kind: 'cross-validation', folds: 2 }, seed: 0, source },
    () => {},
  )
  writeGuidelines(project, 'Read twice.', 'the-login')
  const { context } = cardOf(project, paraphrase('影響'))
  recordAnswers(project, { annotator: 'A' }, [{ item: paraphrase('影響'), verdict: 'yes', context }])
  recordAnswers(project, { annotator: 'the-login' }, [
    { item: instance('instance', 's4'), verdict: 'relabel', value: 'typed-label', comment: 'typed-comment' },
    { item: instance('instance', 's5'), verdict: 'relabel', value: 'typed-label' },
    { item: instance('label', 't1'), verdict: 'label', value: 'typed-too' },
    { item: paraphrase('感動', 'させる'), verdict: 'yes' },
  ])
  await analyse(project, 0, () => {})
  const items = [
    paraphrase('影響'),
    paraphrase('感動'),
    ...['s1', 's3', 's4'].map((id) => instance('instance', id)),
    ...['t1', 't2'].map((id) => instance('label', id)),
    itemOf(project, { kind: 'candidate', key: 'を\t与える\t感動' }),
    itemOf(project, { kind: 'row', key: project.value('SELECT key FROM suspect_rows') }),
  ]
  for (const blind of [true, false]) {
    const file = await handOut(space, items, blind)
    const bytes = readFileSync(file.path, 'utf8')
    expect(bytes).toContain('news.txt')
    expect(bytes).not.toContain(folder.root)
    expect(bytes).not.toMatch(/the-login|typed-/)
    for (const answered of [paraphrase('感動'), instance('instance', 's4'), instance('label', 't1')])
      expect(cardOf(file, answered)).toMatchObject({ hint: null, prediction: null })
    expect(cardOf(file, items.at(-1)).hint === null).toBe(blind)
  }
})

test('changing an earlier relabel, or another form of the candidate, is no conflict', async () => {
  const space = await withTastes()
  const [item, otherForm] = [space.instance('instance', 's1'), paraphrase('影響', 'させる')]
  const answer = (project, value: string, verdict: string) =>
    recordAnswers(project, { annotator: 'A' }, [
      { item, verdict: 'relabel', value },
      { item: otherForm, verdict },
    ])
  answer(space.project, 'mild', 'yes')
  const file = await handOut(space, [item, paraphrase('影響')], true)
  answer(file, 'spicy', 'no')
  await merge(space.project, [file])
  expect([conflictsOf(space.project), statesIn(space.project)({ ...item, given: 'sweet' }).label]).toEqual([
    [],
    'spicy',
  ])
})

test('a dispute on an instance that has been removed does not block the others', async () => {
  const { project, instance } = await withTastes()
  const gone = { ...instance('instance', 's1'), key: '0000000000000000-1 ' }
  for (const [annotator, verdict] of [
    ['A', 'keep'],
    ['B', 'misleading'],
  ])
    recordAnswers(
      project,
      { annotator },
      [gone, instance('instance', 's2')].map((item) => ({ item, verdict })),
    )
  expect(new Review(project, 'C', 'disputes:instance').view().item.key).toBe(instance('instance', 's2').key)
})

function releasedRound() {
  const { folder, open } = workspace()
  const files = unzipSync(readFileSync('test/features/team/format-2-round.zip'))
  const unpacked = (name: string) => ({
    path: folder.write(`${name}.mekiki`, Buffer.from(files[`${name}.mekiki`])),
  })
  return { open, unpacked, project: open(unpacked('study').path) }
}

test('upgrading drops a disagreement with Unsure, and finds the guidelines that a version was answered under', () => {
  const { project } = releasedRound()
  expect(countDisputes(project, { kind: 'paraphrase' }, 'open')).toBe(0)
  const first = allGuidelines(project).find(({ number }) => number === 1)
  expect(JSON.parse(findGold(project).guidelines)).toEqual([first.id])
})

test('files handed out in format 2 merge, whether they were answered then or now', async () => {
  const { project, open, unpacked } = releasedRound()
  const [words, tastes] = ['words-B', 'tastes-B'].map((name) => open(unpacked(name).path))
  for (const [file, answer] of [
    [words, { verdict: 'yes' }],
    [tastes, { verdict: 'relabel', value: 'mild' }],
  ] as const) {
    const review = new Review(file, 'B', `list:${assignmentProgress(file)[0].id}`)
    for (let item; (item = review.view().item);) review.answer([{ ...item, ...answer }])
  }
  const [wordsOfA, tastesOfA] = [unpacked('words-A'), unpacked('tastes-A')]
  expect(await merge(project, [wordsOfA, tastesOfA, words, tastes])).toMatchObject({ added: 16 })
  expect(assignmentProgress(project).map(({ owed }) => owed)).toEqual([0, 0, 0, 0])
  const handed = itemsOfList(project, assignmentProgress(project).at(-1).id)
  const labels = handed.map((item) => statesIn(project)({ ...item, given: 'as added' }).label)
  expect(labels.filter((label) => label !== 'as added')).toEqual(['mild', 'mild'])
  expect(['paraphrase', 'instance'].map((kind) => countDisputes(project, { kind }, 'open'))).toEqual([1, 2])
  // Upgrading the returned file by opening it must not make its answers new ones.
  expect((await merge(project, [open(tastesOfA.path)])).isEmpty).toBe(true)
})
