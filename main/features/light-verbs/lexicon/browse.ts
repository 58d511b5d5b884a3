// The project's lexicon as tables.
import { cached, type Project } from '../../../core/project'
import { groupBy, sum } from '../../../engine/collections'
import { patternKey } from '../../../engine/paraphrase/items'
import { LexiconIndex } from '../../../engine/paraphrase/judge/lexicon-index'
import { shippedLexicon } from '../../../formats/shipped-lexicon'
import { listCandidates } from '../../corpus/candidates'
import { corpusRevision } from '../../corpus/counts'
import { lexiconEdits, lexiconRevision, projectLexicon } from './lexicon'

export type Origin = 'shipped' | 'edited' | 'added' | 'removed'

function originOf(isShipped: boolean, isListed: boolean, isEdited: boolean): Origin {
  if (!isListed) return 'removed'
  if (!isShipped) return 'added'
  return isEdited ? 'edited' : 'shipped'
}

const occurrences = cached((project) => {
  const candidates = listCandidates(project)
  const totals = (groups: Map<string, { count: number }[]>) =>
    new Map([...groups].map(([key, group]) => [key, sum(group.map(({ count }) => count))]))
  return {
    ofPattern: totals(groupBy(candidates, patternKey)),
    ofNoun: totals(groupBy(candidates, ({ n }) => n)),
  }
}, corpusRevision)

/** Removed patterns too, so that they can be brought back. The most frequent in the corpus come first. */
export function patternRows(project: Project) {
  const [shipped, current] = [shippedLexicon().patterns, projectLexicon(project).patterns]
  const edited = new Map(lexiconEdits(project).patterns)
  const { ofPattern } = occurrences(project)
  return [...new Map([...shipped, ...current])]
    .map(([pattern, { forms, arguable, rules, isOpen = false }]) => ({
      pattern,
      forms,
      arguable,
      rules,
      isOpen,
      count: ofPattern.get(pattern) ?? 0,
      origin: originOf(shipped.has(pattern), current.has(pattern), edited.has(pattern)),
    }))
    .sort((a, b) => b.count - a.count)
}

/** The most frequent in the corpus first, then those with a class. */
export const nounRows = cached(makeNounRows, corpusRevision, lexiconRevision)

function makeNounRows(project: Project) {
  const [shipped, lexicon] = [shippedLexicon().verbs, projectLexicon(project)]
  const { verbs, classes } = lexicon
  const [index, shippedIndex] = [new LexiconIndex(lexicon), new LexiconIndex(shippedLexicon())]
  const hasEdits = lexiconEdits(project).verbs.length + lexiconEdits(project).classes.length > 0
  const isEdited = (noun: string) =>
    hasEdits &&
    (verbs.get(noun) !== shipped.get(noun) ||
      index.classesOf(noun).join() !== shippedIndex.classesOf(noun).join())
  const { ofNoun } = occurrences(project)
  return [...new Set([...[...classes.values()].flat(), ...shipped.keys(), ...verbs.keys()])]
    .map((noun) => ({
      noun,
      verb: verbs.get(noun) ?? null,
      classes: [...new Set(index.classesOf(noun))],
      count: ofNoun.get(noun) ?? 0,
      origin: originOf(shipped.has(noun), verbs.has(noun), isEdited(noun)),
    }))
    .sort((a, b) => b.count - a.count)
}
