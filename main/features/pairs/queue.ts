import { Follower, isAnsweredBy } from '../../core/log/follower'
import { type ItemRef, logRevision, refKey } from '../../core/log/items'
import { cached, lagging, type Project } from '../../core/project'
import { askedQuestions, questionsRevision } from '../../core/questions/history'
import type { QueueSource } from '../../core/review/kinds'
import { getOrCreate, sum } from '../../engine/collections'
import { hashText, seededRandom, shuffled } from '../../engine/random'
import { comparisonsAmong, pairKeysOf, sourceOfKey } from './keys'
import { isComparison } from './kinds'
import { hasPair, keysBySource, pairsRevision, pairTotals } from './pairs'

/** Every question in force about one pair, or about one comparison, in the declared order. */
export const itemsOn = (project: Project, key: string): ItemRef[] =>
  askedQuestions(project)
    .filter((question) => isComparison(question) === pairKeysOf(key).length > 1)
    .map(({ kind }) => ({ kind, key }))

/** A source's candidates, in an order of the annotator's own, and then the comparisons among them. */
function itemsOnSource(project: Project, keys: string[], annotator: string): ItemRef[] {
  const random = seededRandom(hashText(annotator + keys[0]))
  const comparisons = askedQuestions(project).some(isComparison) ? comparisonsAmong(keys) : []
  return [...shuffled(keys, random), ...shuffled(comparisons, random)].flatMap((key) => itemsOn(project, key))
}

/** One annotator's answered items, and the first source that may still have others. */
class Place {
  readonly answered = new Set<string>()
  firstOpen = ''
  private readonly follower: Follower

  constructor(
    project: Project,
    private readonly annotator: string,
  ) {
    const kinds = askedQuestions(project).map(({ kind }) => kind)
    this.follower = new Follower(project, kinds, logRevision(project))
    const sql = `SELECT i.kind, i.key FROM answers a CROSS JOIN items i ON i.id = a.item
      WHERE a.kind = ? AND a.annotator = ? AND NOT a.adjudicates AND NOT a.conflict`
    for (const ref of kinds.flatMap((kind) => project.all<ItemRef>(sql, kind, annotator)))
      this.note(project, ref, true)
  }

  catchUp(project: Project): this {
    for (const item of this.follower.changes(project))
      this.note(project, item, isAnsweredBy(item, this.annotator))
    return this
  }

  private note(project: Project, ref: ItemRef, isAnswered: boolean): void {
    if (isAnswered && pairKeysOf(ref.key).every((key) => hasPair(project, key)))
      this.answered.add(refKey(ref))
    else if (this.answered.delete(refKey(ref)) && ref.key < this.firstOpen)
      this.firstOpen = sourceOfKey(ref.key)
  }
}

const places = cached(() => new Map<string, Place>(), lagging(pairsRevision), questionsRevision)

export const placeOf = (project: Project, annotator: string) =>
  getOrCreate(places(project), annotator, () => new Place(project, annotator)).catchUp(project)

/** How many answers one person gives to judge everything. */
export function itemCount(project: Project): number {
  const { outputs, comparisons } = pairTotals(project)
  return sum(askedQuestions(project).map((question) => (isComparison(question) ? comparisons : outputs)))
}

/** `pairs`: every question about every pair. Sources come in one random order for everyone, so that people who stop early overlap. */
export const pairsQueue = {
  name: 'pairs',
  assignable: { pairs: { en: 'Pairs', ja: 'ペア' } },
  itemsAround(project, key) {
    const [keys] = keysBySource(project, sourceOfKey(key))
    return keys && sourceOfKey(keys[0]!) === sourceOfKey(key) ? itemsOnSource(project, keys, '') : []
  },
  open: (project) => ({
    blind: true,
    *items(annotator) {
      const place = placeOf(project, annotator)
      let isDoneSoFar = true
      for (const keys of keysBySource(project, place.firstOpen)) {
        if (isDoneSoFar) place.firstOpen = sourceOfKey(keys[0]!)
        const open = itemsOnSource(project, keys, annotator).filter((ref) => !place.answered.has(refKey(ref)))
        isDoneSoFar &&= open.length === 0
        yield* open
      }
    },
    progress: (annotator) => ({ done: placeOf(project, annotator).answered.size, total: itemCount(project) }),
  }),
} satisfies QueueSource
