import { z } from 'zod'
import { cached, type Project } from '../../../core/project'
import { compareText } from '../../../engine/collections'
import { foldText } from '../../../engine/text/folding'
import { allInstances, filesVersion, passageOf } from '../data/instances'
import { allFindings, analysisVersion, type Finding, hasReason, REASONS } from '../models/findings'
import {
  dataVersion,
  DECISIONS,
  type PlacedInstance,
  placedInstances,
  type Standing,
  standingsIn,
} from '../state'

const LISTED_REACH = 40

/** An instance must meet every condition that is given. */
export const instanceFilter = z.object({
  role: z.enum(['source', 'target', 'test', 'unused']).optional(),
  word: z.string().optional(),
  domain: z.string().optional(),
  /** The label that it has now. */
  label: z.string().optional(),
  reason: z.enum(REASONS).optional(),
  band: z.enum(['small', 'middle', 'large']).optional(),
  decision: z.enum([...DECISIONS, 'none']).optional(),
  minSuspicion: z.number().min(0).max(1).optional(),
  /** In its text or id. */
  search: z.string().max(200).optional(),
})
export type InstanceFilter = z.infer<typeof instanceFilter>

export interface Listed {
  instance: PlacedInstance
  standing: Standing
  finding: Finding | undefined
}

const searchable = (text: string) => foldText(text).toLowerCase()
const searchTexts = cached(
  (project) => allInstances(project).map(({ id, text }) => searchable(`${id}\n${text}`)),
  filesVersion,
)

const allows = <Value>(wanted: Value | undefined, value: Value) => wanted === undefined || wanted === value

const everyListed = cached(
  (project): Listed[] => {
    const standingOf = standingsIn(project)
    const findings = allFindings(project)
    return placedInstances(project).map((instance) => ({
      instance,
      standing: standingOf(instance),
      finding: findings.get(instance.key),
    }))
  },
  analysisVersion,
  dataVersion,
)

/** In the order added. */
export function selectInstances(project: Project, filter: InstanceFilter): Listed[] {
  const { role, word, domain, label, reason, band, decision, minSuspicion } = filter
  const sought = searchable(filter.search?.trim() ?? '')
  const texts = sought ? searchTexts(project) : undefined
  return everyListed(project).filter(
    ({ instance, standing, finding }, at) =>
      allows(role, instance.role) &&
      allows(word, instance.word) &&
      allows(domain, instance.domain) &&
      allows(label, standing.label) &&
      allows(decision, standing.decision?.verdict ?? 'none') &&
      allows(band, finding?.band) &&
      (!reason || hasReason(finding, reason)) &&
      (minSuspicion === undefined || (finding?.suspicion ?? -1) >= minSuspicion) &&
      (!texts || texts[at]!.includes(sought)),
  )
}

const SORTS = {
  added: () => 0,
  word: ({ instance }) => instance.word,
  domain: ({ instance }) => instance.domain,
  label: ({ standing }) => standing.label ?? '',
  decision: ({ standing }) => standing.decision?.verdict ?? '',
  suspicion: ({ finding }) => finding?.suspicion ?? -1,
  ratio: ({ finding }) => finding?.ratio ?? -1,
  usefulness: ({ finding }) => finding?.usefulness ?? -1,
} satisfies Record<string, (listed: Listed) => string | number>

export type InstanceSort = keyof typeof SORTS
export const INSTANCE_SORTS = Object.keys(SORTS) as [InstanceSort, ...InstanceSort[]]

export function sortInstances(listed: Listed[], sort: InstanceSort, descending: boolean): Listed[] {
  const values: (string | number)[] = listed.map<string | number>(SORTS[sort])
  const sign = descending ? -1 : 1
  const compare = (a: string | number, b: string | number) =>
    typeof a === 'string' ? compareText(a, b as string) : a - (b as number)
  return Array.from(listed.keys())
    .sort((a, b) => sign * compare(values[a]!, values[b]!) || a - b)
    .map((at) => listed[at]!)
}

export function listedRow({ instance, standing, finding }: Listed) {
  const { key, id, word, domain, role, given } = instance
  return {
    key,
    id,
    word,
    domain,
    role,
    given,
    ...passageOf(instance, LISTED_REACH),
    label: standing.label,
    weight: standing.weight,
    decision: standing.decision ?? null,
    suspicion: finding?.suspicion ?? null,
    suggested: finding?.suggested ?? null,
    ratio: finding?.ratio ?? null,
    band: finding?.band ?? null,
    reasons: REASONS.filter((reason) => hasReason(finding, reason)),
  }
}
