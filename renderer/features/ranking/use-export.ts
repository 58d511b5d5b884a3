import { api } from '../../app/api'
import { useJob } from '../../app/jobs'
import { handler, notifySaved } from '../../app/notify'
import { chooseSavePath } from '../../files/choose'

const ENDINGS = { rows: 'ranking', passing: 'passing', model: 'model' }

/** Asks where to save a ranking's rows or its model, under a file name made from the ranking's own. */
export function useExport({ id, name }: { id: number; name: string }) {
  const write = useJob(api.ranking.export.mutate, { onSuccess: ({ path }) => notifySaved(path) })
  return handler(async (what: keyof typeof ENDINGS, extensions: string[], title: string) => {
    const words = `${name} ${ENDINGS[what]}`
      .replaceAll('<', ' lt ')
      .replaceAll('>', ' gt ')
      .match(/[\p{L}\p{N}_]+/gu)!
    const path = await chooseSavePath({
      title: title.replace('…', ''),
      name: `${words.join('-')}.${extensions[0]}`,
      extensions,
    })
    if (path) write.mutate({ id, path, what })
  })
}
