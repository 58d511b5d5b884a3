import { metricsReport } from './metrics/report'
import { comparisonReport } from './results/report'

export default [comparisonReport, metricsReport]
