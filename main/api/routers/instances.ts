import { router } from '../trpc'

export const instances = router({})
