import { router } from '../trpc'

export const team = router({})
