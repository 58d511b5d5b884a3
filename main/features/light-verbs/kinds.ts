import { ownVerdict } from '../../core/log/answers'
import type { ItemRef, Prediction } from '../../core/log/items'
import type { Author, NewAnswer } from '../../core/log/record'
import type { Project } from '../../core/project'
import { cardOf, isBlindFile, type ItemKind } from '../../core/review/kinds'
import { itemsOfList } from '../../core/review/lists'
import { type Cells, lacks, oneChoice, yesOrNo } from '../../core/review/question'
import type { SentAnswer } from '../../core/review/review'
import { getOrCreate } from '../../engine/collections'
import { normalizeForm } from '../../engine/paraphrase/forms'
import {
  type Candidate,
  candidateKey,
  itemKey,
  parseCandidateKey,
  parseItemKey,
  patternKey,
  readCandidate,
} from '../../engine/paraphrase/items'
import { describeReason, type Verdict } from '../../engine/paraphrase/judge/verdict'
import { type Localized, UserError } from '../../engine/user-error'
import { candidateTally, corpusRevision } from '../corpus/counts'
import { askedTogether } from './cards'
import { illustrate, type Illustration } from './illustration'
import { CANDIDATE, countUntouched, goldOfSample, keysUnder, NO_FORM, PARAPHRASE } from './labels'
import { projectLexicon } from './lexicon/lexicon'
import { projectJudge } from './model'

export interface ParaphraseHint {
  synonymous: boolean
  score: number
  why: Localized
}

/** What the annotator has said of the form's candidate, and of the sentence on show. */
export interface ParaphraseRelated {
  candidate: SentAnswer
  rewrite: SentAnswer | null
}

export const predictionOf = ({ synonymous, score }: Verdict): Prediction => ({
  verdict: synonymous ? 'yes' : 'no',
  score,
})

export interface RewrittenSentence {
  sentence: string
  rewritten: string
}

export const REWRITE = 'rewrite'

/** The paraphrase item's key, a tab, and the two sentences as JSON, which holds no tab. */
const rewriteKey = (item: string, { sentence, rewritten }: RewrittenSentence) =>
  `${item}\t${JSON.stringify([sentence, rewritten])}`

export function sentencesOf(key: string): RewrittenSentence {
  const [sentence, rewritten] = JSON.parse(key.slice(key.lastIndexOf('\t') + 1)) as [string, string]
  return { sentence, rewritten }
}

const MAX_WORD_LENGTH = 100

function candidateFinder(project: Project) {
  const lexicon = projectLexicon(project)
  return ({ n, c, v }: Cells) => {
    if (!n || !c || !v) throw lacks(n ? (c ? 'v' : 'c') : 'n')
    if (Math.max(n.length, c.length, v.length) <= MAX_WORD_LENGTH)
      return candidateKey(readCandidate(lexicon, { n, c, v }))
    throw new UserError(
      'n, c and v have up to 100 characters each',
      'n, c, v はそれぞれ 100 文字以内にしてください',
    )
  }
}

function itemFinder(project: Project) {
  const candidateIn = candidateFinder(project)
  const forms = new Map<string, string>()
  return (row: Cells) => {
    const candidate = candidateIn(row)
    const { form } = row
    if (!form) throw lacks('form')
    return `${candidate}\t${getOrCreate(forms, form, () => normalizeForm(form))}`
  }
}

/** 影響を与える is a noun, a case and a verb; 影響する is a noun and a form. */
function keyTerms(word: string): string[][] {
  const [, noun, form] = /^([^ぁ-ん]+)([ぁ-ん].*)$/.exec(word) ?? []
  return [/^(.+?)(から|[がをにでとへ])(.+)$/.exec(word)?.slice(1), noun && [`${noun}\t${form}`]].filter(
    (parts) => Array.isArray(parts),
  )
}

const groupOf = (key: string) => patternKey(parseCandidateKey(key))
const unitOf = (key: string) => candidateKey(parseCandidateKey(key))

const isNoForm = (verdict: string | null) => NO_FORM.some((each) => each === verdict)

/** Stands as the queue of a No that follows from "no form fits", which is not work done, and goes when that does. */
const ENTAILED = 'no-form'
const IS_OWN = 'a.annotator = @annotator AND a.adjudicates = @adjudicates'

/** "No form fits" says No to each form that the author called right, or has yet to answer in a sample or an assignment. */
function entailedByCandidate(project: Project, author: Author, { item, verdict }: NewAnswer): NewAnswer[] {
  const has = (condition: string) => `EXISTS (SELECT 1 FROM answers a WHERE a.item = i.id AND ${condition})`
  // A ruling has to overrule everyone's Yes.
  const toDeny = author.adjudicates
    ? has("a.verdict = 'yes'")
    : `${has(`${IS_OWN} AND a.verdict = 'yes'`)} OR (NOT ${has(IS_OWN)} AND EXISTS (SELECT 1 FROM list_items WHERE item = i.id))`
  const toReopen = has(`${IS_OWN} AND a.verdict = 'no' AND +a.queue = '${ENTAILED}'`)
  const [from, to] = keysUnder(item.key)
  const forms = project.all<{ key: string }>(
    `SELECT key FROM items i WHERE kind = '${PARAPHRASE}' AND key > @from AND key < @to AND (${isNoForm(verdict) ? toDeny : toReopen})`,
    { annotator: author.annotator, adjudicates: Number(author.adjudicates ?? false), from, to },
  )
  return forms.map(({ key }) => ({
    item: { ...item, kind: PARAPHRASE, key },
    verdict: isNoForm(verdict) ? 'no' : null,
    prediction: isBlindFile(project) ? null : predictionOf(projectJudge(project).verdict(parseItemKey(key))),
    queue: ENTAILED,
  }))
}

const IS_CLOSED = `SELECT 1 FROM items i CROSS JOIN answers a ON a.item = i.id WHERE i.kind = '${CANDIDATE}' AND i.key = ?
  AND a.verdict IN ('${NO_FORM.join("', '")}') AND (? OR a.annotator = ? AND a.adjudicates = ?)`
/** An author lasts one action, so a large import asks once whether any candidate has an answer. */
const mayBeClosed = new WeakMap<Author, boolean>()

/** Yes or Unsure on a form takes back the author's "no form fits", and a ruling of Yes overrules anyone's. */
function entailedByForm(project: Project, author: Author, { item, verdict }: NewAnswer): NewAnswer[] {
  if (verdict === null || verdict === 'no') return []
  const hasAnswers = () => project.get('SELECT 1 FROM answers WHERE kind = ?', CANDIDATE) !== undefined
  if (!getOrCreate(mayBeClosed, author, hasAnswers)) return []
  const [key, overrules] = [unitOf(item.key), author.adjudicates === true && verdict === 'yes']
  if (!project.get(IS_CLOSED, key, Number(overrules), author.annotator, Number(author.adjudicates ?? false)))
    return []
  const reopened = { item: { ...item, kind: CANDIDATE, key }, verdict: overrules ? 'has-form' : null }
  return [reopened, ...entailedByCandidate(project, author, reopened)]
}

/** Whether ⟨n,c,v⟩ can mean v(n) in one form. */
const paraphraseKind = {
  name: PARAPHRASE,
  title: { en: 'Paraphrases', ja: '言い換え' },
  question: yesOrNo(
    {
      en: 'Can these two mean the same, in some context?',
      ja: 'この 2 つは、文脈によっては同じ意味になりますか？',
    },
    { en: 'Yes', ja: '同義' },
    { en: 'No', ja: '同義でない' },
  ),
  groupOf,
  unitOf: (key) => key.slice(0, key.lastIndexOf('\t')),
  fields: (_project, key) => ({ ...parseItemKey(key) }),
  textFields: [],
  namedBy: ['n', 'c', 'v', 'form'],
  finder: itemFinder,
  keyTerms,
  unjudged: (project) => ({
    count: countUntouched(project, candidateTally(project).keys),
    what: { en: 'candidates', ja: '候補' },
  }),
  predictor(project) {
    const judge = projectJudge(project)
    return (key) => predictionOf(judge.verdict(parseItemKey(key)))
  },
  addedTo(project, list) {
    const asked = new Set(itemsOfList(project, list).map(({ key }) => key))
    return goldOfSample(project, list)
      .map(itemKey)
      .filter((key) => !asked.has(key))
  },
  exampleOf: (project, key) =>
    corpusRevision(project) > 0 ? cardOf(project, { kind: PARAPHRASE, key }).context : null,
  exchange: () => import('./exchange'),
  hasSlowCards: true,
  entails: entailedByForm,
  askedTogether,
  contradicts: ({ item, verdict }) =>
    verdict === 'yes' ? { kind: CANDIDATE, key: unitOf(item.key), verdicts: NO_FORM } : undefined,
  related(project, author, key, { examples: [shown] }): ParaphraseRelated {
    const verdictOn = (ref: ItemRef) => ({ ...ref, verdict: ownVerdict(project, author, ref) })
    const sentences = shown?.rewritten &&
      !shown.isExcerpt && { sentence: shown.text, rewritten: shown.rewritten.text }
    return {
      candidate: verdictOn({ kind: CANDIDATE, key: unitOf(key) }),
      rewrite: sentences ? verdictOn({ kind: REWRITE, key: rewriteKey(key, sentences) }) : null,
    }
  },
  card(project, key) {
    const item = parseItemKey(key)
    const content = illustrate(project, item)
    const verdict = projectJudge(project).verdict(item)
    const [shown] = content.examples
    return {
      content,
      context: shown && {
        sentence: shown.text,
        start: shown.start,
        end: shown.end,
        source: shown.source,
        line: shown.line,
      },
      prediction: predictionOf(verdict),
      hint: { synonymous: verdict.synonymous, score: verdict.score, why: describeReason(verdict.reason) },
    }
  },
} satisfies ItemKind<Illustration, ParaphraseHint>

/** That no form fits ⟨n,c,v⟩, for one of the paper's two reasons. `has-form` lets an adjudicator deny it. */
const candidateKind = {
  name: CANDIDATE,
  title: { en: 'Candidates with no form', ja: '言い換えのない候補' },
  question: oneChoice(
    {
      en: 'Does any form of the noun’s verb mean this?',
      ja: '名詞を動詞にして、同じ意味になる形式はありますか？',
    },
    [
      {
        verdict: 'no-form',
        title: { en: 'No form fits', ja: 'どの形式も合わない' },
        key: 'x',
        keyId: 'paraphrase.noForm',
      },
      {
        verdict: 'no-verb',
        title: { en: 'Noun has no verb', ja: '動詞にできない' },
        key: 'v',
        keyId: 'paraphrase.noVerb',
      },
      {
        verdict: 'has-form',
        title: { en: 'Some form fits', ja: '合う形式がある' },
        key: 'y',
        keyId: 'paraphrase.yes',
      },
    ],
  ),
  groupOf,
  unitOf,
  fields: (_project, key) => ({ ...parseCandidateKey(key) }),
  textFields: [],
  keyTerms,
  namedBy: ['n', 'c', 'v'],
  finder: candidateFinder,
  entails: entailedByCandidate,
  card: (_project, key) => ({ content: parseCandidateKey(key), context: null, prediction: null, hint: null }),
} satisfies ItemKind<Candidate, never>

/** That one sentence was rewritten badly. A kind of its own, so that it never counts against the form. */
const rewriteKind = {
  name: REWRITE,
  title: { en: 'Badly rewritten sentences', ja: '書き換えの不備' },
  question: oneChoice({ en: 'Is the second sentence well formed?', ja: '書き換えた文は自然ですか？' }, [
    {
      verdict: 'bad',
      title: { en: 'Badly rewritten', ja: '書き換えが不自然' },
      key: 'r',
      keyId: 'paraphrase.badRewrite',
    },
    {
      verdict: 'good',
      title: { en: 'Well rewritten', ja: '書き換えは自然' },
      key: 'y',
      keyId: 'paraphrase.yes',
    },
  ]),
  groupOf,
  unitOf,
  fields: (_project, key) => ({ ...parseItemKey(key), ...sentencesOf(key) }),
  textFields: ['sentence', 'rewritten'],
  keyTerms,
  namedBy: ['n', 'c', 'v', 'form', 'sentence', 'rewritten'],
  finder: (project) => (row) => {
    if (row.sentence === undefined || row.rewritten === undefined) throw lacks('sentence, rewritten')
    return rewriteKey(itemFinder(project)(row), { sentence: row.sentence, rewritten: row.rewritten })
  },
  card: (_project, key) => ({ content: sentencesOf(key), context: null, prediction: null, hint: null }),
} satisfies ItemKind<RewrittenSentence, never>

export default [paraphraseKind, candidateKind, rewriteKind] as ItemKind[]
