import { annotatorsOfKind } from '../../core/log/answers'
import type { ItemRef } from '../../core/log/items'
import { cached, type Project } from '../../core/project'
import type { QueueSource } from '../../core/review/kinds'
import { getOrCreate, groupBy } from '../../engine/collections'
import {
  candidateKey,
  type CountedCandidate,
  itemKey,
  parseItemKey,
  patternKey,
} from '../../engine/paraphrase/items'
import {
  bestFirst,
  type PatternQuestion,
  PatternQuestions,
  remainingQuestions,
} from '../../engine/paraphrase/study/teaching-order'
import { listCandidates } from '../corpus/candidates'
import { countLabels, isLabelled, PARAPHRASE, testCandidates } from './labels'
import { type ProjectModel, projectModel } from './model'

const NAME = 'learn'
/** With this many labels a pattern has little left to teach, and is ordered without reading them. */
const WELL_KNOWN = 300
/** Of a pattern's candidates, this many of the most frequent are weighed; the rest follow by frequency. */
const CANDIDATES_WEIGHED = 300
const PAGE = 100

const candidatesByPattern = cached(
  (project) => {
    const locked = testCandidates(project)
    const all = listCandidates(project)
    return groupBy(locked.size > 0 ? all.filter((each) => !locked.has(candidateKey(each))) : all, patternKey)
  },
  listCandidates,
  testCandidates,
)

/** Can be read again and again, and computes each element once. */
function replayable<Element>(source: Iterator<Element>): Iterable<Element> {
  const seen: Element[] = []
  return {
    *[Symbol.iterator]() {
      for (let index = 0; ; index++) {
        if (index === seen.length) {
          const next = source.next()
          if (next.done) return
          seen.push(next.value)
        }
        yield seen[index]!
      }
    },
  }
}

/** One pattern's questions, ordered afresh only when its labels change. */
class PatternQueue {
  private weighed?: PatternQuestions
  private kept?: { revision: number | undefined; questions: Iterable<PatternQuestion> }

  constructor(
    private readonly project: Project,
    private readonly model: ProjectModel,
    private readonly pattern: string,
    private readonly candidates: readonly CountedCandidate[],
  ) {}

  questions(): Iterable<PatternQuestion> {
    const revision = this.model.revisions.get(this.pattern)
    if (!this.kept || this.kept.revision !== revision)
      this.kept = { revision, questions: replayable(this.order()) }
    return this.kept.questions
  }

  private *order(): Generator<PatternQuestion> {
    const { judge } = this.model
    if (countLabels(this.project, this.pattern, WELL_KNOWN) === WELL_KNOWN) {
      return yield* remainingQuestions(judge, this.unlabelledFrom(0))
    }
    this.weighed ??= new PatternQuestions(judge, this.candidates.slice(0, CANDIDATES_WEIGHED))
    yield* this.weighed.inOrder()
    yield* remainingQuestions(judge, this.unlabelledFrom(CANDIDATES_WEIGHED))
  }

  private *unlabelledFrom(start: number): Generator<CountedCandidate> {
    // Once the pattern has been judged here its labels are in memory; before that, reading them all costs more.
    const isInMemory = this.model.revisions.has(this.pattern)
    for (const candidate of this.candidates.slice(start)) {
      const hasLabel = isInMemory
        ? this.model.judge.answersOn(candidate)?.size
        : isLabelled(this.project, candidate)
      if (!hasLabel) yield candidate
    }
  }
}

const queuesOfModel = new WeakMap<ProjectModel, Map<CountedCandidate[], PatternQueue>>()

function questionsOf(project: Project): Generator<PatternQuestion> {
  const model = projectModel(project)
  const earlier = queuesOfModel.get(model) ?? new Map<CountedCandidate[], PatternQueue>()
  const queues = new Map(
    [...candidatesByPattern(project)]
      .filter(([pattern]) => model.judge.lexicon.patterns.has(pattern))
      .map(([pattern, candidates]) => [
        candidates,
        getOrCreate(earlier, candidates, () => new PatternQueue(project, model, pattern, candidates)),
      ]),
  )
  queuesOfModel.set(model, queues)
  return bestFirst([...queues.values()].map((queue) => queue.questions()))
}

/** What others have answered and this annotator has not: all that is left to learn is whether they agree. */
function* secondOpinions(project: Project, annotator: string): Generator<ItemRef> {
  const locked = testCandidates(project)
  for (const other of annotatorsOfKind(project, PARAPHRASE)) {
    if (other === annotator) continue
    for (let offset = 0, size = PAGE; size === PAGE; offset += PAGE) {
      const page = project.all<ItemRef>(
        `SELECT i.kind, i.key FROM answers a JOIN items i ON i.id = a.item WHERE a.kind = ? AND a.annotator = ?
           AND NOT EXISTS (SELECT 1 FROM answers own WHERE own.item = a.item AND own.annotator = ?) LIMIT ? OFFSET ?`,
        [PARAPHRASE, other, annotator, PAGE, offset],
      )
      yield* page.filter(({ key }) => !locked.has(candidateKey(parseItemKey(key))))
      size = page.length
    }
  }
}

/** `learn`: whatever would teach the engine most. It never asks about a test candidate. */
export const learnQueue = {
  name: NAME,
  assignable: {
    [NAME]: { en: 'Paraphrases that teach the engine most', ja: 'エンジンの学習に役立つ言い換え' },
  },
  open: (project) => ({
    *items(annotator) {
      for (const question of questionsOf(project)) yield { kind: PARAPHRASE, key: itemKey(question.item()) }
      yield* secondOpinions(project, annotator)
    },
    progress: (annotator) => ({
      done: project.count('SELECT count(*) FROM answers WHERE annotator = ? AND queue = ? AND kind = ?', [
        annotator,
        NAME,
        PARAPHRASE,
      ]),
      total: null,
    }),
  }),
} satisfies QueueSource

export default [learnQueue]
