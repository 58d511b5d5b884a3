import { DEFAULT_LAMBDA } from '../../../engine/ratio/model'
import { packageFile } from '../../../formats/package-files'
import type { TrainingPlan } from '../rank-tables'

/** The ranking that the demo project holds, and that the empty Rank screen offers. */
export const demoPlan = (): TrainingPlan => ({
  source: { path: packageFile('resources/demo/transcripts.csv'), options: {} },
  settings: { label: 'やり直し', positive: 'あり', estimator: 'auto', lambda: DEFAULT_LAMBDA },
  test: { kind: 'cross-validation', folds: 5 },
  seed: 0,
})
