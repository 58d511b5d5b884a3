import { router } from '../trpc'

export const corpus = router({})
