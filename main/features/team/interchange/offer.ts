// A project's items as tasks for another tool.
import { answersOn } from '../../../core/log/answers'
import { findLabel, type ItemRef } from '../../../core/log/items'
import type { Project } from '../../../core/project'
import { kindNamed } from '../../../core/review/kinds'
import { itemsOfList } from '../../../core/review/lists'
import { findSample } from '../../../core/review/scope'
import { parseItemKey } from '../../../engine/paraphrase/items'
import type { OfferedTask, TaskAnswer } from '../../../formats/interchange/task'
import { illustrate } from '../../light-verbs/illustration'
import { PARAPHRASE } from '../../light-verbs/labels'
import { allInstances, LABEL_KIND } from '../../training/data/instances'
import { labelsOfWord } from '../../training/kinds'
import { standingsIn } from '../../training/state'

export const SUBJECTS = ['paraphrases', 'instances'] as const
/** The project's label for each item, each annotator's own answer, or nothing, for judging blind. */
export const ANSWER_CHOICES = ['labels', 'votes', 'none'] as const

export interface Offer {
  /** By default the sample's, or else instances if the project has any. */
  subject?: (typeof SUBJECTS)[number]
  /** By default, every instance or every judged paraphrase. */
  sample?: string
  answers: (typeof ANSWER_CHOICES)[number]
}

/** Marks a task as Mekiki's own, so that its answers come back as judgments. */
export const MARK = 'mekiki'

function answersFor(
  project: Project,
  item: ItemRef,
  { answers }: Offer,
  label?: string | null,
): TaskAnswer[] {
  if (answers !== 'votes') return answers === 'labels' && label ? [{ choice: label }] : []
  return answersOn(project, item)
    .filter(({ adjudicates, conflict }) => !adjudicates && !conflict)
    .flatMap(({ annotator, verdict, value }) => {
      const choice = item.kind === PARAPHRASE ? verdict : value
      return choice === null ? [] : [{ annotator, choice }]
    })
}

const keysOfSample = (project: Project, sample: string) =>
  itemsOfList(project, findSample(project, sample).id).map(({ key }) => key)

export function subjectOf(project: Project, { subject, sample }: Offer) {
  if (sample !== undefined)
    return findSample(project, sample).kind === PARAPHRASE ? 'paraphrases' : 'instances'
  return subject ?? (allInstances(project).length > 0 ? 'instances' : 'paraphrases')
}

function paraphraseTasks(
  project: Project,
  offer: Offer,
  onProgress: (fraction: number) => void,
): OfferedTask[] {
  const judged =
    'SELECT key FROM items i WHERE kind = ? AND EXISTS (SELECT 1 FROM answers WHERE item = i.id) ORDER BY key'
  const keys =
    offer.sample === undefined
      ? project.all<{ key: string }>(judged, PARAPHRASE).map(({ key }) => key)
      : keysOfSample(project, offer.sample)
  return keys.map((key, index) => {
    onProgress(index / keys.length)
    const item = { kind: PARAPHRASE, key }
    const {
      n,
      c,
      v,
      form,
      phrase,
      examples: [example],
    } = illustrate(project, parseItemKey(key))
    return {
      text: [`${n}${c}${v} → ${phrase}`, example?.text, example?.rewritten?.text].filter(Boolean).join('\n'),
      meta: { [MARK]: PARAPHRASE, n, c, v, form },
      choices: kindNamed(PARAPHRASE).verdicts,
      answers: answersFor(project, item, offer, findLabel(project, item)?.verdict),
    }
  })
}

/** With their labels, those marked misleading are left out: no other tool would know to ignore them. */
export function offeredInstances(project: Project, { sample, answers }: Offer) {
  const standingOf = standingsIn(project)
  const wanted = sample === undefined ? undefined : new Set(keysOfSample(project, sample))
  const all = allInstances(project)
    .filter(({ key }) => wanted?.has(key) ?? true)
    .map((instance) => ({ ...instance, ...standingOf(instance) }))
  const instances = all.filter(({ weight }) => weight > 0 || answers !== 'labels')
  return { instances, leftOut: all.length - instances.length }
}

export function offeredTasks(project: Project, offer: Offer, onProgress = (_fraction: number) => {}) {
  if (subjectOf(project, offer) === 'paraphrases')
    return { tasks: paraphraseTasks(project, offer, onProgress), leftOut: 0 }
  const { instances, leftOut } = offeredInstances(project, offer)
  const tasks = instances.map(({ key, id, word, domain, text, start, end, label }): OfferedTask => ({
    text,
    span: start === null || end === null ? undefined : { start, end },
    meta: { [MARK]: LABEL_KIND, id, ...(word && { word }), ...(domain && { domain }) },
    choices: labelsOfWord(project, word),
    answers: answersFor(project, { kind: LABEL_KIND, key }, offer, label),
  }))
  return { tasks, leftOut }
}
