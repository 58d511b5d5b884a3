import { router } from '../trpc'

export const judgments = router({})
