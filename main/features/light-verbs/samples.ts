// The paper's two samples, saved as lists that the review screen works through.
import { z } from 'zod'
import { count, flag, seed } from '../../core/inputs'
import { type Item, logRevision } from '../../core/log/items'
import type { Project } from '../../core/project'
import { addList, allLists, itemsListedFor, listsRevision } from '../../core/review/lists'
import {
  type Candidate,
  candidateKey,
  type CountedCandidate,
  itemKey,
  parseItemKey,
  patternKey,
} from '../../engine/paraphrase/items'
import { verbOf } from '../../engine/paraphrase/lexicon/lexicon'
import { CARD_SIZE, commonestFirst } from '../../engine/paraphrase/study/card-order'
import { inOrderOfDraw, topOfEachPattern } from '../../engine/paraphrase/study/samplers'
import { type Localized, UserError } from '../../engine/user-error'
import { attestedForms, listCandidates } from '../corpus/candidates'
import { CANDIDATE, isTouched, PARAPHRASE, testCandidates } from './labels'
import { projectForms, projectLexicon } from './lexicon/lexicon'
import { inducedRules, projectJudge } from './model'

const PAPER_SIZES = { training: 10, test: 200 }
const PAPER_MIN_COUNT = 10
/** With fewer candidates than this at the paper's minimum count, the default minimum is 1. */
const ENOUGH_CANDIDATES = 50
const FEWEST_ATTESTED = 10

export const samplePlan = z.object({
  purpose: z.enum(['training', 'test']),
  name: z.string().max(100).optional().describe('what to call it'),
  size: count
    .max(5000)
    .optional()
    .describe('candidates for each pattern (training, default 10) or in all (test, default 200)'),
  minCount: z
    .int()
    .min(0)
    .optional()
    .describe('leave out rarer candidates (default: 10, or 1 in a small corpus)'),
  sentenceFinal: flag('count only sentence-final occurrences'),
  attestedOnly: flag('ask only about forms that the corpus has (the default for test)'),
  allForms: flag('ask about forms that the corpus lacks too'),
  withRuleOnly: flag('test only patterns that have an induced rule'),
  seed,
})

export type SamplePlan = z.input<typeof samplePlan>

type Settings = Required<Omit<SamplePlan, 'name' | 'allForms'>>

function countedCandidates(project: Project, sentenceFinal: boolean): readonly CountedCandidate[] {
  const all = listCandidates(project)
  return sentenceFinal ? all.map((candidate) => ({ ...candidate, count: candidate.finalCount })) : all
}

function settingsOf(project: Project, plan: SamplePlan): Settings {
  const { purpose, sentenceFinal = false, withRuleOnly = false, seed = 0 } = plan
  const frequent = countedCandidates(project, sentenceFinal).filter(({ count }) => count >= PAPER_MIN_COUNT)
  const { minCount = frequent.length >= ENOUGH_CANDIDATES ? PAPER_MIN_COUNT : 1 } = plan
  const { size = PAPER_SIZES[purpose], attestedOnly = purpose === 'test' && !plan.allForms } = plan
  return { purpose, size, minCount: Math.max(1, minCount), sentenceFinal, attestedOnly, withRuleOnly, seed }
}

function formsAllowed(project: Project, { attestedOnly }: Settings): (candidate: Candidate) => string[] {
  const lexicon = projectLexicon(project)
  const forms = projectForms(project).map(({ form }) => form)
  if (!attestedOnly) return () => forms
  return ({ n }) => {
    const attested = attestedForms(project, verbOf(lexicon, n) ?? '')
    return forms.filter((form) => attested.has(form))
  }
}

type Drawn = { candidate: Candidate; forms: string[] }

/** Each candidate is asked about the engine's proposals, or else its best guess. */
function drawTraining(project: Project, pool: CountedCandidate[], settings: Settings): Drawn[] {
  const judge = projectJudge(project)
  const allowedFor = formsAllowed(project, settings)
  return topOfEachPattern(pool, settings.size).flatMap((candidate) => {
    const allowed = allowedFor(candidate)
    const verdicts = judge
      .verdicts(candidate)
      .filter(({ form }) => !settings.attestedOnly || allowed.includes(form))
    const forms = verdicts.filter(({ synonymous }, rank) => synonymous || rank === 0).map(({ form }) => form)
    return forms.length > 0 ? [{ candidate, forms }] : []
  })
}

/** The engine has no say in what is asked, and nothing is drawn that it may have learned from. */
function drawTest(project: Project, pool: CountedCandidate[], settings: Settings): Drawn[] {
  const inTraining = [PARAPHRASE, CANDIDATE].flatMap((kind) => itemsListedFor(project, 'training', kind))
  const used = new Set(inTraining.map(({ key }) => candidateKey(parseItemKey(key))))
  const ruled = settings.withRuleOnly ? new Set(inducedRules(project).map(patternKey)) : undefined
  const allowedFor = formsAllowed(project, settings)
  const drawn: Drawn[] = []
  for (const candidate of inOrderOfDraw(pool, settings.seed)) {
    if (drawn.length === settings.size) break
    if (used.has(candidateKey(candidate)) || (ruled && !ruled.has(patternKey(candidate)))) continue
    const forms = allowedFor(candidate)
    if (forms.length > 0 && !isTouched(project, candidate)) drawn.push({ candidate, forms })
  }
  return drawn
}

function draw(project: Project, plan: SamplePlan) {
  const settings = settingsOf(project, plan)
  const locked = testCandidates(project)
  const pool = countedCandidates(project, settings.sentenceFinal).filter(
    (candidate) => candidate.count >= settings.minCount && !locked.has(candidateKey(candidate)),
  )
  const drawn = (plan.purpose === 'test' ? drawTest : drawTraining)(project, pool, settings)
  // Every candidate's first card comes before any second one, so that stopping early leaves out only rare forms.
  const inOrder = drawn.map(({ candidate, forms }) => ({ candidate, forms: forms.toSorted(commonestFirst) }))
  const items = [
    ...inOrder.map(({ candidate, forms }) => ({ candidate, forms: forms.slice(0, CARD_SIZE) })),
    ...inOrder.map(({ candidate, forms }) => ({ candidate, forms: forms.slice(CARD_SIZE) })),
  ].flatMap(({ candidate, forms }) =>
    forms.map((form): Item => ({
      kind: PARAPHRASE,
      key: itemKey({ ...candidate, form }),
      group: patternKey(candidate),
    })),
  )
  const patterns = new Set(items.map(({ group }) => group)).size
  return { items, summary: { ...settings, candidates: drawn.length, patterns, items: items.length } }
}

/** Each is dropped in turn, and stays dropped. The one after which something can be drawn is the cause. */
const FILTERS: [Partial<SamplePlan>, Localized][] = [
  [
    { minCount: 1 },
    {
      en: 'no unused candidate is frequent enough; lower the minimum count (--min-count)',
      ja: '最小頻度に届く未使用の候補がありません。最小頻度 (--min-count) を下げてください',
    },
  ],
  [
    { sentenceFinal: false },
    {
      en: 'no unused candidate ends a sentence; count every occurrence (drop --sentence-final)',
      ja: '文末に現れる未使用の候補がありません。文末以外の出現も数えてください (--sentence-final を外す)',
    },
  ],
  [
    { withRuleOnly: false },
    {
      en: 'no unused candidate has a pattern with an induced rule; judge a training sample first, or drop --with-rule-only',
      ja: '規則のあるパターンに未使用の候補がありません。先に訓練サンプルを判定するか、--with-rule-only を外してください',
    },
  ],
  [
    { attestedOnly: false },
    {
      en: 'the corpus never uses these nouns as verbs, so it has no form to ask about; add more text, or ask about forms that it lacks too (--all-forms)',
      ja: '候補の名詞がコーパスで動詞として使われておらず、尋ねる形式がありません。テキストを追加するか、コーパスにない形式も尋ねてください (--all-forms)',
    },
  ],
]

function whyNothingIsDrawn(project: Project, plan: SamplePlan): Localized {
  if (listCandidates(project).length === 0)
    return {
      en: 'there are no candidates to draw; add a corpus first',
      ja: '候補がありません。先にコーパスを追加してください',
    }
  const looser = { ...plan, size: 1 }
  const cause = FILTERS.find(([dropped]) => draw(project, Object.assign(looser, dropped)).items.length > 0)
  return (
    cause?.[1] ?? {
      en: 'no unused candidate is left, as each is judged or in a sample; add more text',
      ja: 'どの候補も判定済みか、すでにサンプルに入っています。テキストを追加してください',
    }
  )
}

/** What `drawSample` would give, with the defaults filled in. */
export function previewSample(project: Project, plan: SamplePlan) {
  const { summary } = draw(project, plan)
  return { ...summary, ...(summary.items === 0 && { cause: whyNothingIsDrawn(project, plan) }) }
}

/**
 * The test sample that one click draws. It cannot be removed, so it leaves half of the candidates to learn from. A
 * small corpus has few of its nouns as verbs, and is asked about every form.
 */
export function usualTestPlan(project: Project): SamplePlan {
  const available = (allForms: boolean) =>
    draw(project, { purpose: 'test', allForms, size: 2 * PAPER_SIZES.test }).summary.candidates
  const attested = available(false)
  const allForms = attested < FEWEST_ATTESTED
  return {
    purpose: 'test',
    allForms,
    size: Math.max(1, Math.floor((allForms ? available(true) : attested) / 2)),
  }
}

/** Oldest first. */
export const paraphraseSamples = (project: Project) =>
  allLists(project).filter(({ kind, purpose }) => kind === PARAPHRASE && purpose !== 'assignment')

export function drawSample(project: Project, plan: SamplePlan) {
  const versionOf = () => `${logRevision(project)} ${listsRevision(project)}`
  const [version, first] = [versionOf(), draw(project, plan)]
  return project.transaction(() => {
    // Nobody may judge a candidate between its being found untouched and being locked.
    const { items, summary } = versionOf() === version ? first : draw(project, plan)
    if (items.length === 0) {
      const { en, ja } = whyNothingIsDrawn(project, plan)
      throw new UserError(en, ja)
    }
    const earlier = paraphraseSamples(project).filter(({ purpose }) => purpose === plan.purpose).length
    const name = plan.name?.trim() || `${plan.purpose}-${earlier + 1}`
    const id = addList(project, { name, purpose: plan.purpose, settings: summary }, items)
    return { id, name, queue: `list:${id}`, ...summary }
  })
}
