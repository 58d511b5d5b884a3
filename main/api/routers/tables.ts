import { router } from '../trpc'

export const tables = router({})
