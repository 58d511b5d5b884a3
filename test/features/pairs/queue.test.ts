import { expect, test } from 'vitest'
import { Review } from '../../../main/core/review/review'
import { range } from '../../../main/engine/collections'
import { MEANING, pairProject, PAIRS } from '../../support/pairs'
import { withProject } from '../../support/project'

const BETTER = { name: 'better', prompt: 'Which is better?', type: 'preference' }

async function judging(rows, questions, work) {
  const study = pairProject()
  await study.add(rows)
  await study.declare(questions)
  return withProject(study.project, (project) =>
    work((annotator = 'A') => new Review(project, annotator, 'pairs')),
  )
}

/** Answers everything, and gives what was shown. */
function walk(review) {
  const shown = []
  for (let item; (item = review.view().item); shown.push(item))
    review.answer([{ kind: item.kind, key: item.key, verdict: 'unsure' }])
  return shown
}

test("identical outputs come once, a pair's questions come together, and nothing names a system", () =>
  judging(
    PAIRS.map((pair) => ({ ...pair, reference: 'the reference' })),
    [MEANING, { ...MEANING, name: 'fluency' }, BETTER],
    (reviewBy) => {
      expect(reviewBy().view()).toMatchObject({ done: 0, total: 7 })
      const shown = walk(reviewBy())
      const rated = shown.filter(({ content }) => content.candidates.length === 1)
      expect(rated.map(({ kind }) => kind[0]).join('')).toBe('mfmfmf')
      expect(rated[0].key).toBe(rated[1].key)
      expect(rated[1].related.map(({ own }) => own?.verdict)).toEqual(['unsure', undefined])
      expect(JSON.stringify(shown)).not.toMatch(/alpha|beta|reference"|the reference/)
      expect(reviewBy().view()).toMatchObject({ done: 7, total: 7, item: null })
    },
  ))

test('undo brings back an item that the queue had left behind', () =>
  judging(PAIRS, [MEANING], (reviewBy) => {
    const shown = walk(reviewBy())
    for (const _ of shown) reviewBy().undo()
    expect(reviewBy().view()).toMatchObject({ done: 0, item: { key: shown[0].key } })
  }))

test('neither the order nor the side depends on the system or on the file', () => {
  const rows = range(200).flatMap((at) =>
    ['first', 'second'].map((system) => ({ system, source: `source ${at}`, candidate: system })),
  )
  return judging(rows, [MEANING, BETTER], (reviewBy) => {
    const [mine, theirs] = ['A', 'B'].map((annotator) =>
      walk(reviewBy(annotator)).map(({ content }) => content),
    )
    const firstsAt = (step) =>
      mine.filter(({ candidates }, at) => at % 3 === step && candidates[0] === 'first').length
    for (const step of [0, 2]) expect(Math.abs(firstsAt(step) - 100)).toBeLessThan(25)
    expect(mine.filter(({ source }, at) => source === `source ${Math.floor(at / 3)}`).length).toBeLessThan(20)
    expect(theirs.map(({ source }) => source)).toEqual(mine.map(({ source }) => source))
    expect(theirs).not.toEqual(mine)
  })
})
