// The four baselines that compare two phrases' contexts in the project's corpus.
import type { Project } from '../../../core/project'
import { WorkerPool } from '../../../core/threads'
import { getOrCreate, groupBy } from '../../../engine/collections'
import {
  type Baseline,
  type BaselineScores,
  type ContextPairs,
  scorePairs,
} from '../../../engine/paraphrase/baselines'
import type { Phrase } from '../../../engine/paraphrase/candidates'
import { type Candidate, candidateKey, type ParaphraseItem } from '../../../engine/paraphrase/items'
import { judgeByDefault, judgeByRules, type Outcome } from '../../../engine/paraphrase/judge/outcome'
import { verbOf } from '../../../engine/paraphrase/lexicon/lexicon'
import {
  type ByCandidate,
  cutoffFor,
  firstCandidates,
  goldByCandidate,
  type GoldItem,
  shuffledCandidates,
} from '../../../engine/paraphrase/study/gold'
import { UserError } from '../../../engine/user-error'
import { loadDictionary, loadParser } from '../../../formats/dictionary'
import { attestedForms, examplesOfAll, listCandidates } from '../../corpus/candidates'
import { corpusRevision } from '../../corpus/counts'
import { allLabels } from '../labels'
import { projectLexicon } from '../lexicon/lexicon'
import { projectJudge, projectRules } from '../model'

const ITEMS_IN_A_TASK = 2000

/** The items of one noun share their phrases, so they go in one task. */
function planTasks(project: Project, items: readonly ParaphraseItem[]) {
  const lexicon = projectLexicon(project)
  const tasks: { items: ParaphraseItem[]; wanted: (Candidate | Phrase)[]; pairs: ContextPairs['pairs'] }[] =
    []
  for (const [noun, own] of groupBy(items, ({ n }) => n)) {
    if ((tasks.at(-1)?.items.length ?? Infinity) >= ITEMS_IN_A_TASK)
      tasks.push({ items: [], wanted: [], pairs: [] })
    const task = tasks.at(-1)!
    const places = new Map<string, number>()
    const placeOf = (key: string, each: Candidate | Phrase) =>
      getOrCreate(places, key, () => task.wanted.push(each) - 1)
    const verb = verbOf(lexicon, noun) ?? ''
    for (const item of own) {
      task.items.push(item)
      task.pairs.push([placeOf(candidateKey(item), item), placeOf(item.form, { verb, form: item.form })])
    }
  }
  return tasks
}

/**
 * How alike the contexts of each normalised item's two phrases are, from 0 to 1. It is 0 where the corpus lacks
 * either phrase. Many items are scored on other threads, which leaves this one free meanwhile.
 */
export async function baselineScores(
  project: Project,
  items: readonly ParaphraseItem[],
  onProgress?: (fraction: number) => void,
): Promise<Map<ParaphraseItem, BaselineScores>> {
  const tasks = planTasks(project, items)
  const examples = examplesOfAll(
    project,
    tasks.flatMap(({ wanted }) => wanted),
  ).map((own) => own.map(({ text, start, end }) => ({ text, start, end })))
  const scores = new Map<ParaphraseItem, BaselineScores>()
  const pool = new WorkerPool<ContextPairs, BaselineScores[]>('baselines', loadDictionary().buffer)
  let done = 0
  try {
    await Promise.all(
      tasks.map(async ({ items, wanted, pairs }) => {
        const task = { occurrences: examples.splice(0, wanted.length), pairs }
        const scored = tasks.length > 1 ? await pool.run(task) : scorePairs(loadParser(), task)
        items.forEach((item, at) => scores.set(item, scored[at]!))
        onProgress?.(++done / tasks.length)
      }),
    )
  } finally {
    await pool.close()
  }
  return scores
}

/** In the paper on the synonymy of light-verb constructions, 197 of 1,397 attested pairs were synonymous. */
const PAPER_SHARE = 197 / 1397
const ENOUGH_OF_EACH_VERDICT = 5
const REFERENCE_ITEMS = 1000
const REFERENCE_CANDIDATES = 100

function attestedPairs(project: Project): ParaphraseItem[] {
  const lexicon = projectLexicon(project)
  return listCandidates(project)
    .slice(0, REFERENCE_CANDIDATES)
    .flatMap(({ n, c, v }) =>
      [...attestedForms(project, verbOf(lexicon, n) ?? '').keys()].map((form) => ({ n, c, v, form })),
    )
}

/**
 * The items on which a baseline's cutoff is set, and how many of them it must accept: as many as are synonymous.
 * With too few labels, it accepts that paper's share of the corpus's most frequent pairs. `heldOut` names the
 * candidates that will be judged, which have no say.
 */
export function referenceFor(
  project: Project,
  labelled: ByCandidate<GoldItem>,
  heldOut: ReadonlySet<string>,
) {
  const others = labelled.filter(([key]) => !heldOut.has(key))
  const sample = firstCandidates(shuffledCandidates(others, 0), REFERENCE_ITEMS).flat()
  const positives = sample.filter(({ actual }) => actual).length
  if (Math.min(positives, sample.length - positives) >= ENOUGH_OF_EACH_VERDICT)
    return { items: sample as ParaphraseItem[], accepted: positives }
  const items = attestedPairs(project)
  return { items, accepted: Math.ceil(items.length * PAPER_SHARE) }
}

export type Reference = ReturnType<typeof referenceFor>

/** The score from which a baseline says "synonymous". */
export const cutoffOn = (
  { items, accepted }: Reference,
  model: Baseline,
  scores: Map<ParaphraseItem, BaselineScores>,
) =>
  cutoffFor(
    items.map((item) => scores.get(item)![model]),
    accepted,
  )

async function judgeByBaseline(
  project: Project,
  model: Baseline,
  items: readonly ParaphraseItem[],
): Promise<Outcome[]> {
  if (corpusRevision(project) === 0) {
    throw new UserError(
      `${model} compares contexts in the project's corpus, which is empty; add text with "corpus add"`,
      `${model} はコーパスの文脈を比べますが、コーパスが空です。先にテキストを追加してください`,
    ).at(project.path)
  }
  const labelled = goldByCandidate(allLabels(project).training)
  const reference = referenceFor(project, labelled, new Set(items.map(candidateKey)))
  const scores = await baselineScores(project, [...items, ...reference.items])
  const cutoff = cutoffOn(reference, model, scores)
  return items
    .map((item) => scores.get(item)![model])
    .map((score) => ({ synonymous: score >= cutoff, score }))
}

/** An outcome for each normalised item, from the default judge unless another model is named. */
export async function judgeItems(
  project: Project,
  items: readonly ParaphraseItem[],
  model?: 'rules' | Baseline,
): Promise<Outcome[]> {
  if (model === undefined) return judgeByDefault(projectJudge(project), items)
  return model === 'rules'
    ? judgeByRules(projectRules(project), items)
    : judgeByBaseline(project, model, items)
}
