import { changePreferences, preferenceFields, readPreferences } from '../../project/preferences'
import { procedure, router } from '../trpc'

export const preferences = router({
  read: procedure.query(() => readPreferences()),
  change: procedure.input(preferenceFields.partial()).mutation(({ input }) => changePreferences(input)),
})
