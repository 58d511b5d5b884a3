import { expect, test } from 'vitest'
import { PAPER_DESIGN } from '../../../main/engine/ratio/study/design'
import { runStudy } from '../../../main/engine/ratio/study/study'

test(
  "the study matches the paper, and the default stays near each condition's best",
  { timeout: 120_000 },
  () => {
    const conditions = runStudy(PAPER_DESIGN)
    const compared = conditions.flatMap(({ results }) => results.filter(({ paper }) => paper !== null))
    expect(compared).toHaveLength(59)
    for (const { auc, paper } of compared) expect(Math.abs(auc - paper)).toBeLessThan(0.045)
    for (const { results, weights, paperWeights } of conditions) {
      const best = Math.max(...results.map(({ auc }) => auc))
      expect(results.find(({ estimator }) => estimator === 'auto').auc).toBeGreaterThan(best - 0.01)
      weights.forEach((weight, k) => expect(Math.abs(weight - paperWeights[k])).toBeLessThan(0.05))
    }
  },
)

test('a design that cannot be drawn says what it needs', () => {
  expect(() => runStudy({ ...PAPER_DESIGN, instances: 1000 })).toThrow('need at least 15000 instances')
  expect(() => runStudy({ ...PAPER_DESIGN, bins: [10.5] })).toThrow('whole numbers, and 10.5 is not')
})
