import { router } from '../trpc'

export const rewriting = router({})
