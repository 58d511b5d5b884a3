import { changePreferences, preferenceFields, readPreferences } from '../../../core/preferences'
import { procedure, router } from '../trpc'

export const preferences = router({
  read: procedure.query(() => readPreferences()),
  change: procedure.input(preferenceFields.partial()).mutation(({ input }) => changePreferences(input)),
})
