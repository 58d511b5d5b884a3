import { router } from '../trpc'

export const ratio = router({})
