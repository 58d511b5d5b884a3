import { writeFileSync } from 'node:fs'
import { z } from 'zod'
import { outputFile } from '../../../core/inputs'
import { job, query } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { phraseOf } from '../../../engine/paraphrase/forms'
import { candidateKey } from '../../../engine/paraphrase/items'
import { describeReason } from '../../../engine/paraphrase/judge/verdict'
import { applyEdits } from '../../../engine/paraphrase/rewriting/edits'
import { OBSTACLES } from '../../../engine/paraphrase/rewriting/obstacles'
import { findInPassage, SURE } from '../../../engine/paraphrase/rewriting/paraphraser'
import { UserError } from '../../../engine/user-error'
import { prhYaml } from '../../../formats/prh'
import { writeAtomically } from '../../../formats/temporary-files'
import { listCandidates } from '../../corpus/candidates'
import { acceptedCandidates } from '../labels'
import { projectParaphraser } from './paraphraser'
import { projectSurfaceRules } from './prh'

const MAX_TEXT_LENGTH = 200_000

const tooLong = () =>
  new UserError(
    `This screen takes up to ${MAX_TEXT_LENGTH.toLocaleString('en')} characters. For more, use “mekiki paraphrase”.`,
    `この画面で扱えるのは ${MAX_TEXT_LENGTH / 1e4} 万文字までです。それより長い文章には「mekiki paraphrase」を使ってください。`,
  )

const EXPORTING = { en: 'Exporting prh rules', ja: 'prh ルールを書き出し' }

const nothingToExport = () =>
  new UserError(
    'there is no rewrite to export; add a corpus or judge some candidates first',
    '書き出せる言い換えがありません。先にコーパスを追加するか、候補を判定してください',
  )

/** The screen opens with no text, and should not wait for the rewriter to load. */
const findingsIn = (project: Project, text: string) =>
  text === '' ? [] : findInPassage(projectParaphraser(project), text)

const rewriting = {
  /** The constructions of a text, in order, each with its sentence. */
  find: query({
    input: { text: z.string() },
    run({ project }, { text }) {
      if (text.length > MAX_TEXT_LENGTH) throw tooLong()
      const findings = findingsIn(project, text).map(({ reason, obstacle, forms, verb, ...finding }) => ({
        ...finding,
        rewrites: finding.rewrites.map((rewrite) => ({ ...rewrite, isSure: rewrite.score >= SURE })),
        phrases: forms.map((form) => phraseOf(verb, form)),
        reason: describeReason(reason),
        obstacle: obstacle && OBSTACLES[obstacle],
      }))
      return { text, findings }
    },
  }),
  /** The text with the accepted rewrites. */
  result: query({
    input: {
      text: z.string(),
      edits: z.array(z.object({ start: z.int().min(0), end: z.int().min(0), text: z.string() })),
    },
    run: (_, { text, edits }) => applyEdits(text, edits),
  }),
  exportPrh: job({
    title: EXPORTING,
    access: 'read',
    input: {
      path: outputFile.describe('the YAML file to write'),
      minCount: z.int().min(0).default(2).describe('leave out unjudged candidates seen less often'),
      /** Its constructions are exported too. */
      text: z.string().max(MAX_TEXT_LENGTH).default(''),
    },
    async run({ project, report }, { path, minCount, text }) {
      const candidates = [
        ...listCandidates(project).filter(({ count }) => count >= minCount),
        ...acceptedCandidates(project),
        ...findingsIn(project, text),
      ]
      const distinct = new Map(candidates.map((candidate) => [candidateKey(candidate), candidate]))
      const rules = await projectSurfaceRules(project, [...distinct.values()], (fraction) =>
        report({ stage: EXPORTING, fraction }),
      )
      if (rules.length === 0) throw nothingToExport().at(project.path)
      await writeAtomically(path, (draft) => writeFileSync(draft, prhYaml(rules)))
      return { path, rules: rules.length }
    },
    command: {
      name: 'prh',
      description: "write a project's rewrites as prh rules, for textlint",
      arguments: ['path'],
    },
  }),
}

export default { rewriting }
