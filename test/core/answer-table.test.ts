import { expect, test } from 'vitest'
import { pageOfAnswers } from '../../main/core/answers/table'
import { answer, answerAll, workspace } from '../support/team'

test.each(['time', 'item', 'annotator'])(
  'pages in order of %s join to the whole, in both directions',
  (sort) => {
    const { project } = workspace()
    answerAll(project, { B: 'yyn', A: 'nyn', C: 'yny' })
    const rows = (view) => pageOfAnswers(project, { kind: 'paraphrase', sort, search: '', ...view }).rows
    const whole = rows({ descending: false, offset: 0, limit: 50 })
    for (const descending of [false, true]) {
      const paged = [0, 2, 4, 6, 8, 10].flatMap((offset) => rows({ descending, offset, limit: 2 }))
      expect(paged).toEqual(descending ? whole.toReversed() : whole)
    }
    expect(whole).toHaveLength(9)
  },
)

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
