import { expect, test } from 'vitest'
import { nounRows } from '../../../main/features/light-verbs/lexicon/browse'
import { resetNoun, saveNoun } from '../../../main/features/light-verbs/lexicon/edit'
import { lexiconEdits } from '../../../main/features/light-verbs/lexicon/lexicon'
import { projectWith } from '../../support/paraphrases'

const rowOf = (project, wanted: string) => nounRows(project).find(({ noun }) => noun === wanted)

test.each([
  ['調査', { verb: '調べる' }],
  ['調査', { verb: '調べる', classes: ['新しい組'] }],
  ['調査', { classes: [] }],
  ['調査', { verb: null }],
  ['しらべもの', { verb: '調べる', classes: ['新しい組'] }],
])('editing %s with %j leaves 調べ alone, and can be taken back', async (noun, change) => {
  const project = await projectWith()
  const [before, other] = [rowOf(project, noun), rowOf(project, '調べ')]
  saveNoun(project, noun, change)
  expect(rowOf(project, noun)).toMatchObject(change)
  expect(rowOf(project, noun).origin).not.toBe('shipped')
  expect(rowOf(project, '調べ')).toEqual(other)
  resetNoun(project, noun)
  expect(rowOf(project, noun)).toEqual(before)
  expect(lexiconEdits(project)).toMatchObject({ verbs: [], classes: [] })
})
