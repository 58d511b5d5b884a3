import { router } from '../trpc'

export const judging = router({})
