import verbSpellings from '../../../../resources/lexicon/verb-spellings.json'
import { getOrCreate } from '../../collections'
import { conjugate, type Inflection } from '../../text/conjugation'
import { type Candidate, candidateKey, type PatternId } from '../items'
import { isFromAnswers, type Judge } from '../judge/verdict'
import { verbOf } from '../lexicon/lexicon'
import { exampleRewriter, Paraphraser, type Resources, type Rewrite } from './paraphraser'

/** A rewrite that needs no parser: any of `stems`, then any of `endings`, becomes that stem + `replacement`. */
export interface SurfaceRule {
  /** The part of each noun that its verb shares: 調査, or 誘 of 誘い. */
  stems: string[]
  /** The rest of the noun, the particle and the inflected light verb, in each of its spellings. */
  endings: string[]
  replacement: string
}

/** An inflection, what is matched after it, and what completes it to a sentence. */
type Probe = [Inflection, matched: string, rest: string]

const PLAIN: Probe = ['dictionary', '', '。']
const PROBES: Probe[] = [
  PLAIN,
  ['past', '', '。'],
  ['te', '', 'いる。'],
  ['politeStem', 'ま', 'す。'],
  ['negativeStem', 'な', 'い。'],
  ['conditionalStem', 'ば', 'よい。'],
  ['continuative', '、', '終えた。'],
]

/** An argument that shows whether the rewrite changes case. */
const ARGUMENT = '計画に'

const spellingsOf = (verb: string) => [verb, ...((verbSpellings as Record<string, string[]>)[verb] ?? [])]

const inflect = ({ c, v }: PatternId, [inflection, matched]: Probe) => c + conjugate(v, inflection) + matched
const sentenceOf = (candidate: Candidate, probe = PLAIN) => candidate.n + inflect(candidate, probe) + probe[2]

function bestRewrite(paraphraser: Paraphraser, candidate: Candidate): Rewrite | undefined {
  const found = paraphraser.analyze(sentenceOf(candidate))
  const best = found.find((each) => candidateKey(each) === candidateKey(candidate))?.rewrites[0]
  // している merges with a following いる, and しようとする refuses a wish; a surface rule sees neither.
  return best && /(ている|ようとする)$/.test(best.form) ? undefined : best
}

/** Undefined if the trial fails for another reason, as when the noun is misread after the argument. */
function keepsCase(paraphraser: Paraphraser, candidate: Candidate, { form, text }: Rewrite) {
  const trial = paraphraser
    .drafts(ARGUMENT + sentenceOf(candidate))
    .find(({ rewrite }) => rewrite.form === form && candidateKey(rewrite) === candidateKey(candidate))
  return trial && trial.rewrite.text === ARGUMENT + text
}

/** Nouns that one pattern rewrites alike, as it does 調査 and 点検. */
interface Group {
  first: Candidate
  form: string
  stems: string[]
}

function groupsOf(resources: Resources, judge: Judge, candidates: Iterable<Candidate>): Group[] {
  const paraphraser = new Paraphraser(resources, judge)
  const keepingCase = new Map<string, boolean | undefined>()
  const [byChange, byAnswers] = [new Map<string, Group>(), new Map<string, Group | null>()]

  /** Adds the noun to its group. Null if the rewrite changes case, and undefined if there is none. */
  function tryOut(candidate: Candidate, frame: string): Group | null | undefined {
    const { n, c, v } = candidate
    const best = bestRewrite(paraphraser, candidate)
    if (!best) return undefined
    const { form, text } = best
    const keeps = getOrCreate(keepingCase, [c, v, form, frame].join(), () =>
      keepsCase(paraphraser, candidate, best),
    )
    if (!keeps) return keeps === false ? null : undefined
    const stem = sharedStart(n, text)
    const change = [n.slice(stem.length), c, v, text.slice(stem.length)].join()
    const group = getOrCreate(byChange, change, () => ({ first: candidate, form, stems: [] }))
    group.stems.push(stem)
    return group
  }

  for (const candidate of candidates) {
    const { n, c, v } = candidate
    const verb = verbOf(resources.lexicon, n)
    // With が the noun was the subject, so the sentence would need another.
    const verdicts = c === 'が' ? [] : paraphraser.synonymous(candidate)
    if (!verb || !verdicts[0]) continue
    const frame = JSON.stringify(resources.grammar.frameOf(verb))
    // The project's answers overrule any doubt about a noun, so one trial stands for all that have the same.
    const isSettled = verb === `${n}する` && isFromAnswers(verdicts[0].reason)
    const answers = isSettled ? [c, v, frame, ...verdicts.map(({ form }) => form)].join() : undefined
    const known = answers === undefined ? undefined : byAnswers.get(answers)
    if (known !== undefined) known?.stems.push(n)
    else {
      const group = tryOut(candidate, frame)
      const holdsForOthers = group === null || group?.stems.at(-1) === n
      if (answers !== undefined && holdsForOthers) byAnswers.set(answers, group)
    }
  }
  return [...byChange.values()]
}

/** The candidates' best rewrites in each inflection, less those that would change the case of another word. */
export function surfaceRules(
  resources: Resources,
  judge: Judge,
  candidates: Iterable<Candidate>,
): SurfaceRule[] {
  return groupsOf(resources, judge, candidates).flatMap(({ first, form, stems }) => {
    const stem = stems[0]!
    return PROBES.flatMap((probe) => {
      const [, , rest] = probe
      const text = exampleRewriter(resources, sentenceOf(first, probe), first)(form)?.text
      if (!text?.startsWith(stem) || !text.endsWith(rest)) return []
      const endings = spellingsOf(first.v).map(
        (v) => first.n.slice(stem.length) + inflect({ c: first.c, v }, probe),
      )
      return [{ stems, endings, replacement: text.slice(stem.length, -rest.length) }]
    })
  })
}

function sharedStart(a: string, b: string): string {
  let length = 0
  while (length < a.length && a[length] === b[length]) length++
  return a.slice(0, length)
}
