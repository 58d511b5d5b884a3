// A feature that the rest of the code has never heard of, taken through everything that is generic.

import { readFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import answerOperations from '../../main/core/answers/operations'
import { perform } from '../../main/core/perform'
import { allLists } from '../../main/core/review/lists'
import { yesOrNo } from '../../main/core/review/question'
import { Review } from '../../main/core/review/review'
import assigning from '../../main/features/team/assign/operations'
import merging from '../../main/features/team/merge/merge'
import team from '../../main/features/team/operations'
import publishing from '../../main/features/team/publish/publish'
import scoring from '../../main/features/team/systems/operations'
import { catalog as shipped, openProject } from '../support/project'
import { scratch } from '../support/vitest'

const WORDS = ['猫', '犬', '山']

const animalKind = {
  name: 'animal',
  title: { en: 'Animals', ja: '動物' },
  question: yesOrNo({ en: 'Is this an animal?', ja: '動物ですか？' }),
  groupOf: () => '',
  unitOf: (key) => key,
  fields: (_project, noun) => ({ noun }),
  textFields: [],
  namedBy: ['noun'],
  finder: () => (row) => row.noun,
  card: (_project, noun) => ({ content: { noun }, context: null, prediction: null, hint: null }),
}

const animalQueue = {
  name: 'animals',
  open: () => ({
    items: () => WORDS.map((key) => ({ kind: 'animal', key })),
    progress: () => ({ done: 0, total: null }),
  }),
}

const catalog = {
  ...shipped,
  kinds: [...shipped.kinds, animalKind],
  queues: [...shipped.queues, animalQueue],
}

test('a new kind is assigned, answered, merged, adjudicated, frozen, scored, published and exported', async () => {
  const folder = scratch()
  const projectPath = folder.path('p.mekiki')
  const act = (operation, input = {}) =>
    perform(operation, input, { projectPath, loadCatalog: async () => catalog })
  openProject(projectPath, { create: true }).close()

  const hands = await act(assigning.assignments.write, {
    annotators: ['A', 'B'],
    queue: 'animals',
    folder: folder.root,
  })
  for (const { annotator, file } of hands) {
    const project = openProject(file, { catalog })
    onTestFinished(() => project.close())
    const review = new Review(project, annotator, allLists(project)[0].queue)
    for (let item; (item = review.view().item);) {
      expect(() => review.answer([{ ...item, verdict: 'perhaps' }])).toThrow('use one of yes, no, unsure')
      review.answer([{ ...item, verdict: item.content.noun === '山' && annotator === 'A' ? 'no' : 'yes' }])
    }
  }
  expect(await act(merging.merge, { files: hands.map(({ file }) => file) })).toMatchObject({ added: 6 })
  expect((await act(team.agreement.report)).overall.observed).toBeCloseTo(2 / 3)

  await act(team.disputes.addRulings, { file: folder.write('r.csv', 'noun,verdict\n山,×\n'), annotator: 'C' })
  expect(await act(team.gold.freeze, { name: 'v1' })).toMatchObject({ items: 3, adjudicated: 1 })
  const { scores } = await act(scoring.systems.add, {
    file: folder.write('s.csv', 'noun,verdict\n猫,yes\n犬,no\n山,no\n'),
  })
  expect(scores).toMatchObject([
    { measure: 'precision', value: 1 },
    { measure: 'recall', value: 0.5 },
    {},
    {},
  ])
  await act(publishing.publish, { folder: folder.path('report') })
  expect(readFileSync(folder.path('report/release.csv'), 'utf8')).toMatch(/山,.*no,.*adjudicated/)

  const file = folder.path('all.csv')
  expect(await act(answerOperations.answers.export, { file })).toMatchObject({ exported: 7 })
  expect(await act(answerOperations.answers.add, { file })).toMatchObject({ unchanged: 7, added: 0 })
})
