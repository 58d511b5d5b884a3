import { writeFileSync } from 'node:fs'
import { defineJob, type ReportProgress } from '../../../core/job'
import { readProject } from '../../../core/open'
import { type Candidate, candidateKey } from '../../../engine/paraphrase/items'
import { surfaceRules } from '../../../engine/paraphrase/rewriting/surface-rules'
import { UserError } from '../../../engine/user-error'
import { prhYaml } from '../../../formats/prh'
import { writeAtomically } from '../../../formats/temporary-files'
import { listCandidates } from '../../corpus/candidates'
import { allLabels } from '../labels'
import { projectParaphraser } from '../model'

interface Input {
  project: string
  path: string
  /** Corpus candidates seen less often are left out, unless they were judged. */
  minCount?: number
  /** Its constructions are exported too. */
  text?: string
}

const title = { en: 'Exporting prh rules', ja: 'prh ルールを書き出し' }

const nothingToExport = () =>
  new UserError(
    'there is no rewrite to export; add a corpus or judge some candidates first',
    '書き出せる言い換えがありません。先にコーパスを追加するか、候補を判定してください',
  )

function* reported(candidates: Candidate[], report: ReportProgress) {
  for (const [index, candidate] of candidates.entries()) {
    report({ stage: title, fraction: index / candidates.length })
    yield candidate
  }
}

/** Writes the rewrites of a project's candidates as prh YAML. */
export default defineJob({
  name: 'export-prh',
  title,
  run: ({ project, path, minCount = 2, text = '' }: Input, report) =>
    readProject(project, async (open) => {
      const paraphraser = projectParaphraser(open)
      const candidates = [
        ...listCandidates(open).filter(({ count }) => count >= minCount),
        ...allLabels(open).training,
        ...text.split('\n').flatMap((line) => paraphraser.analyze(line)),
      ]
      const distinct = new Map(candidates.map((candidate) => [candidateKey(candidate), candidate]))
      const rules = surfaceRules(paraphraser, reported([...distinct.values()], report))
      if (rules.length === 0) throw nothingToExport().at(project)
      await writeAtomically(path, (draft) => writeFileSync(draft, prhYaml(rules)))
      return { path, rules: rules.length }
    }),
})
