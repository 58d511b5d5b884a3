// One kind of item for each declared question. Nothing that a judge is shown holds a system's name or the user's id.

import { answersOn } from '../../core/log/answers'
import { findItem } from '../../core/log/items'
import { cached, type Project } from '../../core/project'
import {
  askedQuestions,
  type DeclaredQuestion,
  declaredQuestions,
  questionsRevision,
} from '../../core/questions/history'
import { carriedCard, type ItemKind } from '../../core/review/kinds'
import { groupBy } from '../../engine/collections'
import type { Answer } from '../../engine/log/derive'
import { idKey } from '../../engine/text/folding'
import { UserError } from '../../engine/user-error'
import { foldName } from '../../formats/table/columns'
import { pairKey, pairKeysOf, sourceOfKey } from './keys'
import { hasPair, keysBySource, type PairName, pairNames, pairsWithKey } from './pairs'

/** What a judge sees. */
export interface PairContent {
  source: string
  /** One, or A and B. */
  candidates: string[]
  context: string | null
  /** Empty unless the question asks for them, as a system may be the reference itself. */
  references: string[]
}

/** The questions asked of the item on show, with the judge's own answers so far. */
export type PairRelated = { kind: string; own: Answer | null }[]

export const isComparison = ({ question }: Pick<DeclaredQuestion, 'question'>) =>
  question.type === 'preference'

/** From the project's pairs, or else from the card that an assignment's file carries. */
function contentOf(
  project: Project,
  { kind, declaration }: DeclaredQuestion,
  key: string,
): PairContent | undefined {
  const pairs = pairKeysOf(key).flatMap((each) => pairsWithKey(project, each).slice(0, 1))
  if (pairs.length === 0 || pairs.length < pairKeysOf(key).length)
    return carriedCard(project, { kind, key })?.content as PairContent | undefined
  const { source, context, references } = pairs[0]!
  return {
    source,
    candidates: pairs.map(({ candidate }) => candidate),
    context,
    references: declaration.showReference ? references : [],
  }
}

/** The answers outlive their pairs, and are then shown without text. */
const REMOVED: PairContent = { source: '', candidates: [], context: null, references: [] }

/** Finds a pair by its id, and by its system where several share the id. */
export function pairFinder(names: () => readonly PairName[]) {
  let byId: Map<string, PairName[]> | undefined
  return (id: string, system?: string): PairName | undefined => {
    byId ??= groupBy(names(), (pair) => idKey(pair.id))
    const namesakes = byId.get(idKey(id)) ?? []
    if (system === undefined && namesakes.length < 2) return namesakes[0]
    const alike = namesakes.filter(
      (pair) => system === undefined || foldName(pair.system) === foldName(system),
    )
    const found = alike.some((pair) => pair.id === id) ? alike.filter((pair) => pair.id === id) : alike
    if (found.every(({ key }) => key === found[0]!.key)) return found[0]
    const systems = [...new Set(found.map((pair) => pair.system))]
    throw systems.length > 1
      ? new UserError(
          `the id ${id} is shared by ${systems.join(', ')}; add a column called system`,
          `id ${id} は ${systems.join(', ')} に共通です。system 列を追加してください`,
        )
      : new UserError(
          `several pairs have the id ${id}; name the pair by its source and candidate`,
          `id ${id} のペアが複数あります。source と candidate で指定してください`,
        )
  }
}

function kindOf(declared: DeclaredQuestion): ItemKind<PairContent, never> {
  const sides = isComparison(declared) ? ['_a', '_b'] : ['']
  const bySide = (name: string, valueOf: (side: number) => string | null) =>
    Object.fromEntries(sides.map((suffix, side) => [name + suffix, valueOf(side)]))
  return {
    name: declared.kind,
    title: declared.title,
    view: 'pair',
    question: declared.question,
    groupOf: () => '',
    unitOf: sourceOfKey,
    fields(project, key) {
      const content = contentOf(project, declared, key)
      return {
        source: content?.source ?? null,
        ...bySide('candidate', (side) => content?.candidates[side] ?? null),
      }
    },
    privateFields(project, key) {
      const pairs = pairKeysOf(key).map((each) => pairsWithKey(project, each))
      const joined = (field: 'id' | 'system') =>
        bySide(field, (side) => pairs[side]?.map((pair) => pair[field]).join(' | ') || null)
      return { ...joined('id'), ...joined('system') }
    },
    textFields: ['source', ...sides.map((suffix) => `candidate${suffix}`)],
    namedBy: ['key', 'id', 'system'],
    finder(project) {
      const find = pairFinder(() => pairNames(project))
      return ({ key, id, system }) => {
        if (key === undefined)
          return id === undefined || isComparison(declared) ? undefined : find(id, system)?.key
        const isKnown = findItem(project, { kind: declared.kind, key }) ?? contentOf(project, declared, key)
        return isKnown && pairKeysOf(key).length === sides.length ? key : undefined
      }
    },
    madeUp: {
      columns: ['source', 'candidate', 'context', 'reference'],
      item(project, { source, candidate, context = null, reference }) {
        if (source === undefined || candidate === undefined || isComparison(declared)) return undefined
        const key = pairKey({ source, candidate, context })
        if (hasPair(project, key)) return { key }
        const [sibling] = keysBySource(project, sourceOfKey(key))
        const own = sibling?.[0]?.startsWith(sourceOfKey(key))
          ? pairsWithKey(project, sibling[0])[0]!.references
          : []
        const references = declared.declaration.showReference
          ? reference === undefined
            ? own
            : [reference]
          : []
        return {
          key,
          card: {
            content: { source, candidates: [candidate], context, references },
            context: null,
            prediction: null,
            hint: null,
          },
        }
      },
    },
    keysWith(project, word) {
      const has = new Set(
        project
          .all<{ key: string }>(
            'SELECT key FROM pairs WHERE instr(lower(source), lower(@word)) OR instr(lower(candidate), lower(@word))',
            { word },
          )
          .map(({ key }) => key),
      )
      return project
        .all<{ key: string }>('SELECT key FROM items WHERE kind = ?', declared.kind)
        .flatMap(({ key }) => (pairKeysOf(key).some((each) => has.has(each)) ? key : []))
    },
    card: (project, key) => ({
      content: contentOf(project, declared, key) ?? REMOVED,
      context: null,
      prediction: null,
      hint: null,
    }),
    related(project, author, key): PairRelated {
      const together = askedQuestions(project).filter(
        (each) => isComparison(each) === isComparison(declared) && contentOf(project, each, key),
      )
      return (together.some(({ kind }) => kind === declared.kind) && !author.adjudicates ? together : []).map(
        ({ kind }) => {
          const [own, another] = answersOn(project, { kind, key }).filter(
            ({ annotator, adjudicates }) => annotator === author.annotator && !adjudicates,
          )
          return { kind, own: own && !another ? { verdict: own.verdict, value: own.value } : null }
        },
      )
    },
  }
}

export default [cached((project) => declaredQuestions(project).map(kindOf), questionsRevision)]
