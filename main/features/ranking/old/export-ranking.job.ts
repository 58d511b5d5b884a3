import { defineJob } from '../../../core/job'
import { readProject } from '../../../core/open'
import { writeModelFile } from '../../../formats/ratio/model-file'
import { writeRankingFile } from '../../../formats/ratio/write-ranking'
import { loadRanking } from '../rankings'
import { rowVerdicts } from '../rows'

const title = { en: 'Exporting the ranking', ja: 'ランキングの書き出し' }

export default defineJob({
  name: 'export-ranking',
  title,
  run: (
    { project, id, path, what }: { project: string; id: number; path: string; what: 'rows' | 'model' },
    report,
  ) =>
    readProject(project, async (open) => {
      const ranking = loadRanking(open, id)
      const model = ranking.models[0]!
      if (what === 'model') await writeModelFile(path, model)
      else {
        await writeRankingFile(path, ranking, {
          order: ranking.order,
          verdicts: rowVerdicts(open, ranking.table, model.label),
          onProgress: (fraction) => report({ stage: title, fraction }),
        })
      }
      return { path }
    }),
})
