import { router } from '../trpc'

export const evaluation = router({})
