import { router } from '../trpc'

export const similarity = router({})
