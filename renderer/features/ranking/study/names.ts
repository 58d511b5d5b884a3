import type { ConditionResult, Setting } from '../../../../main/hosts/api/types'
import { formatCount } from '../../../app/format'
import { useMessages } from '../../../app/language'
import { ESTIMATOR_NAMES, formatLambda } from '../messages'

/** How the study's settings and conditions are called in the current language. */
export function useNames() {
  const estimators = useMessages(ESTIMATOR_NAMES)
  const unit = useMessages({ en: 'bins', ja: 'ビン' })
  return {
    setting: ({ estimator, lambda }: Setting) =>
      estimators[estimator] + (lambda ? ` λ=${formatLambda(lambda)}` : ''),
    condition: ({ bins, balance, sigma }: ConditionResult) =>
      sigma === null ? `${formatCount(bins)} ${unit}, ${balance}` : `σ = ${sigma}`,
  }
}
