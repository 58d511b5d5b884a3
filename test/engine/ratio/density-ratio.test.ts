import { expect, test } from 'vitest'
import { likelihoodDensityRatios } from '../../../main/engine/ratio/estimator'

const rowsOf = (features) => ({
  rows: features.length,
  columns: 2,
  starts: Int32Array.from({ length: features.length + 1 }, (_, row) => row),
  indices: Int32Array.from(features),
})

test('source rows like the target weigh more, and the ratios average 1', () => {
  const ratios = likelihoodDensityRatios(rowsOf([0, 0, 1, 1]), rowsOf([0, 0, 0]))
  expect([...ratios]).toEqual([1.6, 1.6, 0.4, 0.4].map((ratio) => expect.closeTo(ratio)))
})
