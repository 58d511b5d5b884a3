import { expect, test } from 'vitest'
import questionOperations from '../../../main/core/questions/operations'
import { cardOf } from '../../../main/core/review/kinds'
import assigning from '../../../main/features/team/assign/operations'
import { labelsOfWord } from '../../../main/features/training/kinds'
import analysis from '../../../main/features/training/models/operations'
import { run } from '../../support/project'
import { workspace } from '../../support/team'
import { addRows } from '../../support/topics'

const choices = [{ name: 'yes', description: 'It follows', key: 'y' }, { name: 'no' }, { name: '1' }]

async function declared(rows) {
  const space = workspace()
  const { keys } = await addRows(space.project, rows)
  const questions = JSON.stringify([{ name: 'nli', prompt: 'Does it follow?', type: 'label', choices }])
  await run(questionOperations.questions.set, space.project, {
    file: space.folder.write('q.json', questions),
  })
  return { ...space, keys }
}

test('declared labels come first, spelled as the data has them, and only for words that use them', async () => {
  const { project } = await declared([
    { text: '甲', word: 'a', label: 'maybe' },
    { text: '乙', word: 'a', label: '1.0' },
    { text: '丙', word: 'b', label: 'sense' },
    { text: '丁', word: 'c' },
  ])
  expect(['a', 'b', 'c'].map((word) => labelsOfWord(project, word))).toEqual([
    ['yes', 'no', '1', 'maybe'],
    ['sense'],
    ['yes', 'no', '1'],
  ])
})

test('an assignment of unlabelled instances offers them, with their descriptions and keys', async () => {
  const { project, folder, open, keys } = await declared([{ text: '雨だ', text2: '濡れる' }])
  const item = { kind: 'label', key: keys[0] }
  await run(analysis.models.analyse, project)
  const plan = { annotators: ['A'], queue: 'labelling:useful', folder: folder.path('out') }
  const [{ file }] = await run(assigning.assignments.write, project, plan)
  expect(cardOf(open(file), item).content).toMatchObject({
    text2: '濡れる',
    labels: ['yes', 'no', '1'],
    declared: {
      prompt: 'Does it follow?',
      choices: [{ key: 'y', description: 'It follows' }, { key: '2' }, { key: '1' }],
    },
  })
})
