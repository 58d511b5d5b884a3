import { expect, test } from 'vitest'
import { allInstances } from '../../../main/features/training/data/instances'
import { contentOf } from '../../../main/features/training/kinds'
import { emptyProject } from '../../support/judgments'
import { addRows } from '../../support/topics'

const rowsOf = (word: string, labels: string[]) =>
  labels.map((label) => ({ id: word + label, word, label, text: `${word}は${label}だ` }))

test('a later file’s labels come last, and words that share labels share their order', async () => {
  const project = emptyProject()
  await addRows(project, rowsOf('波', ['pos', 'neg']))
  await addRows(project, [...rowsOf('波', ['mixed']), ...rowsOf('山', ['pos'])])
  const cardOf = (word: string) =>
    contentOf(
      project,
      allInstances(project).find((each) => each.word === word),
    )
  expect(cardOf('波').labels).toEqual(['neg', 'pos', 'mixed'])
  expect(cardOf('山')).toMatchObject({ labels: ['pos'], sharedLabels: ['neg', 'pos', 'mixed'] })
})
