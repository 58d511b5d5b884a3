import { expect, test } from 'vitest'
import { pageOfAnswers } from '../../main/project/log/answer-table'
import { answer, answerAll, workspace } from '../support/team'

test.each([
  ['time', ['B', 'A']],
  ['annotator', ['A', 'B']],
])('answers are searched and filtered in order of %s, and counted as they stand', (sort, annotators) => {
  const { project } = workspace()
  answerAll(project, { B: 'yyn', A: 'nyn' })
  const page = (view) =>
    pageOfAnswers(project, {
      kind: 'paraphrase',
      sort,
      search: '',
      descending: false,
      offset: 0,
      limit: 9,
      ...view,
    })
  expect(page({ search: '感動を与える' }).rows.map(({ annotator }) => annotator)).toEqual(annotators)
  expect(page({ search: '影響', verdict: 'no' })).toMatchObject({ total: 1, rows: [{ annotator: 'A' }] })
  expect(page({ verdict: 'no' }).total).toBe(3)
  answer(project, 'A', '影響', 'yes')
  expect(page({ verdict: 'no' }).total).toBe(2)
})
