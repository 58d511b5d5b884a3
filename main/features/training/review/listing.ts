import { z } from 'zod'
import { share, shortText } from '../../../core/inputs'
import { DISPUTED } from '../../../core/log/follower'
import { cached, type Project } from '../../../core/project'
import { type ModelOutput, urgencyOf } from '../../../engine/classify/model-output'
import { compareText } from '../../../engine/collections'
import { UNSURE } from '../../../engine/log/derive'
import { foldText } from '../../../engine/text/folding'
import { describeRemark, type InstanceRemark, remarksOf, SUSPECTS } from '../audit/remarks'
import { allInstances, filesRevision, passageOf } from '../data/instances'
import {
  allFindings,
  analysisRevision,
  type Finding,
  hasReason,
  REASONS,
  requireAnalysis,
  standingReasons,
} from '../models/findings'
import { chosenAnswers } from '../own-models/store'
import {
  currentAnswers,
  dataRevision,
  DECISIONS,
  type InstanceState,
  type PlacedInstance,
  placedInstances,
  questionOn,
  ROLES,
  statesIn,
} from '../state'
import { rankingOf } from './rankings'

const LISTED_REACH = 40

/** An instance must meet every condition that is given. */
export const instanceFilter = z.object({
  role: z.enum(ROLES).optional().describe('only this role'),
  word: z.string().optional().describe('only this word'),
  domain: z.string().optional().describe('only this domain'),
  label: z.string().optional().describe('only those that have this label now'),
  reason: z.enum(REASONS).optional().describe('only those flagged so'),
  band: z.enum(['small', 'middle', 'large']).optional().describe('only this band of density ratios'),
  decision: z
    .enum([...DECISIONS, 'none', UNSURE, DISPUTED])
    .optional()
    .describe('only those decided so; none includes the unsure and the disputed'),
  minSuspicion: share.optional().describe('only those at least this likely to be mislabelled'),
  audit: shortText.optional().describe('only those behind this figure of the audit, or `misleading`'),
  search: shortText.optional().describe('only those with this in their text or id'),
})

export type InstanceFilter = z.infer<typeof instanceFilter>

export interface Listed {
  instance: PlacedInstance
  state: InstanceState
  finding: Finding | undefined
  /** Of the chosen model. */
  output: ModelOutput | undefined
  /** Under a figure of the audit, what that says of it, and its place there. */
  remark?: InstanceRemark
  place?: number
}

const searchable = (text: string) => foldText(text).toLowerCase()
const searchTexts = cached(
  (project) =>
    allInstances(project).map(({ id, text, text2 }) => searchable(`${id}\n${text}\n${text2 ?? ''}`)),
  filesRevision,
)

const allows = <Value>(wanted: Value | undefined, value: Value) => wanted === undefined || wanted === value

const everyListed = cached(
  (project): Listed[] => {
    const stateOf = statesIn(project)
    const [findings, outputs] = [allFindings(project), chosenAnswers(project)]
    const ranking = rankingOf(project, 'source')
    return placedInstances(project).map((instance) => ({
      instance,
      state: stateOf(instance),
      finding: ranking.corrected(findings.get(instance.key)),
      output: outputs.get(instance.key),
    }))
  },
  analysisRevision,
  dataRevision,
)

/** In the order added. */
export function selectInstances(project: Project, filter: InstanceFilter): Listed[] {
  if (filter.audit === SUSPECTS)
    return selectInstances(project, { ...filter, audit: undefined, reason: 'mislabelled' })
  const { role, word, domain, label, reason, band, decision, minSuspicion } = filter
  // Without an analysis these conditions would select nothing, which would read as clean data.
  if ((reason ?? band ?? minSuspicion) !== undefined) requireAnalysis(project)
  const sought = searchable(filter.search?.trim() ?? '')
  const texts = sought ? searchTexts(project) : undefined
  const answers = currentAnswers(project)
  const isUnsettled = decision === UNSURE || decision === DISPUTED
  const selected = everyListed(project).filter(
    ({ instance, state, finding }, at) =>
      allows(role, instance.role) &&
      allows(word, instance.word) &&
      allows(domain, instance.domain) &&
      allows(label, state.label) &&
      (isUnsettled
        ? questionOn(answers, instance)?.verdict === decision
        : allows(decision, state.decision?.verdict ?? 'none')) &&
      allows(band, finding?.band) &&
      (!reason || hasReason(finding, reason)) &&
      (minSuspicion === undefined || (finding?.suspicion ?? -1) >= minSuspicion) &&
      (!texts || texts[at]!.includes(sought)),
  )
  if (filter.audit === undefined) return selected
  const remarks = remarksOf(project, filter.audit)
  const places = new Map(Array.from(remarks.keys(), (key, place) => [key, place]))
  return selected.flatMap((listed) => {
    const { key } = listed.instance
    return remarks.has(key) ? { ...listed, remark: remarks.get(key), place: places.get(key) } : []
  })
}

const SORTS = {
  added: () => 0,
  audit: ({ place = 0 }) => place,
  word: ({ instance }) => instance.word,
  domain: ({ instance }) => instance.domain,
  label: ({ state }) => state.label ?? '',
  weight: ({ state }) => state.weight,
  decision: ({ state }) => state.decision?.verdict ?? '',
  suspicion: ({ finding }) => finding?.suspicion ?? -1,
  ratio: ({ finding }) => finding?.ratio ?? -1,
  score: ({ output }) => urgencyOf(output) ?? -Number.MAX_VALUE,
  usefulness: ({ finding }) => finding?.usefulness ?? -1,
} satisfies Record<string, (listed: Listed) => string | number>

export type InstanceSort = keyof typeof SORTS
export const INSTANCE_SORTS = Object.keys(SORTS) as [InstanceSort, ...InstanceSort[]]

export function sortInstances(listed: Listed[], sort: InstanceSort, descending: boolean): Listed[] {
  const values = listed.map<string | number>(SORTS[sort])
  const sign = descending ? -1 : 1
  const compare = (a: string | number, b: string | number) =>
    typeof a === 'string' ? compareText(a, b as string) : a - (b as number)
  return Array.from(listed.keys())
    .sort((a, b) => sign * compare(values[a]!, values[b]!) || a - b)
    .map((at) => listed[at]!)
}

export function listedRow(project: Project, { instance, state, finding, output, remark }: Listed) {
  const { key, id, word, domain, role, given } = instance
  return {
    key,
    id,
    word,
    domain,
    role,
    given,
    ...passageOf(instance, LISTED_REACH),
    ...state,
    decision: state.decision ?? null,
    question: questionOn(currentAnswers(project), instance),
    suspicion: finding?.suspicion ?? null,
    suggested: finding?.suggested ?? null,
    ratio: finding?.ratio ?? null,
    band: finding?.band ?? null,
    score: output?.score,
    reasons: standingReasons(finding),
    remark: remark && describeRemark(project, remark),
  }
}
