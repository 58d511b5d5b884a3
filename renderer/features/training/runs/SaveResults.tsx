import { api, type Inputs } from '../../../app/api'
import { language } from '../../../app/language'
import { SaveTable } from '../../../components/SaveTable'

type Choice = Inputs['training']['models']['table']

/** Saves a table of results as a report would have it, with every model, word and interval. */
export function SaveResults({ title, table, run }: { title: string; table: Choice['table']; run?: number }) {
  const choice = () => ({ table, run: run?.toString(), language: language.get() })
  return <SaveTable title={title} table={() => api.training.models.table.query(choice())} />
}
