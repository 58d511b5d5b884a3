import { readFileSync } from 'node:fs'
import { DOMParser } from 'linkedom'
import { expect, test } from 'vitest'
import { askedQuestions } from '../../../main/core/questions/history'
import pairs from '../../../main/features/pairs/operations'
import { allPairs } from '../../../main/features/pairs/pairs'
import operations from '../../../main/features/team/interchange'
import { BETTER, ERRORS, FIX, MEANING, pairsWorkspace } from '../../support/pairs-team'
import { run } from '../../support/project'
import { toJsonLines } from '../../support/scratch'

const { read, write } = operations.interchange
const answersIn = (project) =>
  project.all(
    'SELECT i.kind, i.key, a.annotator, a.verdict, a.value FROM answers a JOIN items i ON i.id = a.item ORDER BY 1, 2, 3',
  )
const briefly = (project) =>
  answersIn(project)
    .map(({ kind, annotator, verdict, value }) => `${annotator} ${kind.split('@')[0]} ${value ?? verdict}`)
    .sort()
const FILES = [
  ['label-studio', 'tasks.json'],
  ['doccano', 'tasks.zip'],
  ['prodigy', 'tasks.jsonl'],
]

test.each(FILES)(
  'every type of answer goes to %s and comes back, though the question has changed',
  async (format, name) => {
    const { project, rate, copy, folder, table, declare } = await pairsWorkspace(
      [MEANING, ERRORS, FIX, BETTER],
      2,
    )
    const bare = copy(project)
    await rate('meaning', { 'own-0-0': [1, 4], 'own-1-1': ['unsure'] })
    await rate('errors', { 'own-0-0': ['added; lost', 'none'] })
    await rate('fix', { 'own-0-0': ['a <b>better</b> one', 'none', 'unsure'] })
    await run(pairs.answer, project, {
      file: table([{ id: 'own-0-0', other: 'own-0-1', question: 'better', answer: 'first', annotator: 'A' }]),
    })
    const { files } = await run(write, project, { file: folder.path(name), format, answers: 'votes' })
    declare([{ ...MEANING, max: 9 }], bare)
    for (const file of files.filter((path) => !/config|labels/.test(path)))
      expect(await run(read, bare, { file, format })).toMatchObject({ pairs: 0, rejected: [] })
    expect(answersIn(bare)).toEqual(answersIn(project))
  },
)

test.each(FILES)(
  'an export for %s is blind unless asked, and then gives another project the pairs',
  async (format, name) => {
    const { project, rate, folder, open } = await pairsWorkspace([MEANING], 2)
    await rate('meaning', { 'own-0-0': [1, 4, 4] })
    const file = folder.path(name.replace('zip', 'jsonl'))
    const { files, items } = await run(write, project, { file, format })
    expect(items).toBe(4)
    expect(files.map((path) => readFileSync(path, 'utf8')).join()).not.toMatch(
      /SecretGPT|HiddenRules|own-\d|Private/,
    )
    await run(write, project, { file, format, blind: false })
    const other = open()
    await run(read, other, { file, format, annotator: 'X', question: 'meaning' })
    expect(
      allPairs(other)
        .map(({ id, system }) => id + system)
        .sort(),
    ).toEqual(
      allPairs(project)
        .map(({ id, system }) => id + system)
        .sort(),
    )
    expect(briefly(other)).toEqual(['X meaning 4'])
  },
)

test("Label Studio's configuration asks each question, and keeps a prompt as text", async () => {
  const prompt = 'Worth $source & <more>?'
  const { project, folder } = await pairsWorkspace(
    [{ ...MEANING, name: 'source', prompt, points: { 4: 'All' } }, ERRORS],
    1,
  )
  await run(write, project, { file: folder.path('tasks.json'), format: 'label-studio' })
  const config = new DOMParser().parseFromString(
    readFileSync(folder.path('tasks.config.xml'), 'utf8'),
    'text/xml',
  )
  const all = (tag, attribute) =>
    [...config.querySelectorAll(tag)].map((each) => each.getAttribute(attribute))
  expect(all('Text', 'value')).toEqual(['$source', '$candidate'])
  expect(all('Choices', 'name')).toEqual([expect.stringMatching(/^question_/), 'errors'])
  expect(all('Choice', 'alias')).toEqual(['1', '2', '3', '4', 'unsure', 'added', 'lost', 'none', 'unsure'])
  expect(readFileSync(folder.path('tasks.config.xml'), 'utf8')).toContain(
    'Worth ＄source &amp; &lt;more&gt;?',
  )
})

test("Label Studio's flat export is read, and a task with an impossible answer is listed", async () => {
  const { project, folder } = await pairsWorkspace([MEANING, ERRORS, FIX], 1)
  const [file, format] = [folder.path('tasks.json'), 'label-studio']
  await run(write, project, { file, format })
  const [first, second] = JSON.parse(readFileSync(file, 'utf8')).map(({ data }, id) => ({
    ...data,
    id,
    annotator: 7,
    annotation_id: id,
  }))
  const rows = [
    { ...first, meaning: '3', errors: { choices: ['lost', 'added'] }, fix: 'typed' },
    { ...second, meaning: '9' },
  ]
  const { rejected } = await run(read, project, {
    file: folder.write('min.json', JSON.stringify(rows)),
    format,
  })
  expect(briefly(project)).toEqual(['user-7 errors added; lost', 'user-7 fix typed', 'user-7 meaning 3'])
  expect(rejected).toMatchObject([{ cause: { en: expect.stringContaining('cannot be "9"') } }])
})

test('pairs that were rated in another tool come in with their questions, once', async () => {
  const { open, folder } = await pairsWorkspace()
  const project = open()
  const result = [{ from_name: 'similarity', type: 'rating', value: { rating: 5 } }]
  const tasks = [
    {
      id: 1,
      data: { sentence1: 'He left.', sentence2: 'He went away.' },
      annotations: [{ completed_by: 1, result }],
    },
  ]
  const studio = {
    file: folder.write('studio.json', JSON.stringify(tasks)),
    format: 'label-studio',
    subject: 'pairs',
  }
  expect(await run(read, project, { ...studio, dryRun: true })).toMatchObject({ pairs: 1, judgments: 1 })
  expect(await run(read, project, studio)).toMatchObject({ pairs: 1, judgments: 1 })
  expect(await run(read, project, studio)).toMatchObject({ pairs: 0, judgments: 0 })
  const rows = ['A', 'B'].map((name) => ({
    removed: 'He left.',
    added: 'He stayed.',
    label: 'same',
    answer: 'reject',
    _annotator_id: name,
  }))
  expect(
    await run(read, project, { file: folder.write('diff.jsonl', toJsonLines(rows)), format: 'prodigy' }),
  ).toMatchObject({ pairs: 1 })
  expect(askedQuestions(project)[0].declaration).toMatchObject({ name: 'similarity', type: 'scale' })
  expect(briefly(project)).toEqual(['A same no', 'B same no', 'user-1 similarity 5'])
})
