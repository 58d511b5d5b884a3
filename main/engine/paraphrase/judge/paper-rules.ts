// The paper's Any, Class and Instance rules. docs/methods/judging.md says where it is silent and what we do.
import { compareText, getOrCreate } from '../../collections'
import { type ParaphraseItem, type PatternId, patternKey } from '../items'
import { type Lexicon, verbOf } from '../lexicon/lexicon'
import type { JudgeOptions } from './default-judge'
import { type Answer, type Answers, ANY_FORM, fits, nearest } from './labels'
import { LexiconIndex } from './lexicon-index'

export const RULE_TYPES = ['Any', 'Class', 'Instance'] as const
export type RuleType = (typeof RULE_TYPES)[number]

/** "No canonical form", which the paper treats as one more form. */
export const NG = 'NG'
const EXAMPLES_FOR_ANY = 5

/** A pattern's rules, one for each form, the one with the most nouns first. */
export interface RuleSet {
  type: RuleType
  rules: { form: string; nouns: string[] }[]
}

function nounsByForm(labelled: readonly [string, Answers][]): Map<string, string[]> {
  const byForm = new Map<string, string[]>()
  const withoutYes: [string, Answers][] = []
  for (const [noun, answers] of labelled) {
    const forms = [...answers.keys()].filter((form) => answers.get(form) === 'yes')
    for (const form of forms) getOrCreate(byForm, form, () => []).push(noun)
    if (forms.length === 0 && answers.get(ANY_FORM) !== 'no-verb') withoutYes.push([noun, answers])
  }
  // Forms that were not shown stay unjudged, so a noun is NG only once it has refused all that the others take.
  const taken = [...byForm.keys()]
  const refusers = withoutYes.filter(
    ([, answers]) =>
      [...answers.values()].some((answer) => answer !== 'unsure') &&
      taken.every((form) => fits(answers, form) === false),
  )
  if (refusers.length > 0)
    byForm.set(
      NG,
      refusers.map(([noun]) => noun),
    )
  return byForm
}

/** Undefined where nothing is labelled. */
function induceRules(labelled: Iterable<[noun: string, answers: Answers]>): RuleSet | undefined {
  const rules = [...nounsByForm([...labelled])]
    .map(([form, nouns]) => ({ form, nouns }))
    .sort((a, b) => b.nouns.length - a.nouns.length || compareText(a.form, b.form))
  const [first] = rules
  if (!first) return undefined
  if (rules.length > 1) return { type: 'Class', rules }
  return { type: first.form === NG || first.nouns.length >= EXAMPLES_FOR_ANY ? 'Any' : 'Instance', rules }
}

export interface RuleOptions extends JudgeOptions {
  /** By pattern: a type that the user chose in place of the induced one. */
  types?: ReadonlyMap<string, RuleType>
}

export class RuleJudge {
  private readonly ruleSets = new Map<string, RuleSet | null>()
  private readonly winners = new Map<string, string[]>()

  constructor(
    private readonly lexicon: Lexicon,
    private readonly options: RuleOptions,
  ) {}

  rulesOf({ c, v }: PatternId): RuleSet | null {
    const key = patternKey({ c, v })
    return getOrCreate(this.ruleSets, key, () => {
      const induced = induceRules(this.options.answersOf?.({ c, v }) ?? [])
      return induced ? { ...induced, type: this.options.types?.get(key) ?? induced.type } : null
    })
  }

  isSynonymous(item: ParaphraseItem): boolean {
    const ruleSet = this.rulesOf(item)
    const rule = ruleSet?.rules.find(({ form }) => form === item.form)
    if (!ruleSet || !rule || this.options.hasNoVerb?.(item.n)) return false
    if (ruleSet.type === 'Any') return true
    if (ruleSet.type === 'Instance') return rule.nouns.includes(item.n)
    const key = `${item.n}\t${patternKey(item)}`
    return getOrCreate(this.winners, key, () => this.closestForms(item.n, ruleSet)).includes(item.form)
  }

  /** The forms of the rules with the least divergent noun; for a verb the model lacks, the largest rule's. */
  private closestForms(noun: string, { rules }: RuleSet): string[] {
    const formsOf = (word: string) =>
      rules.filter(({ nouns }) => nouns.includes(word)).map(({ form }) => form)
    const own = formsOf(noun)
    if (own.length > 0) return own
    const verbFor = (word: string) => verbOf(this.lexicon, word) ?? word
    const { divergence } = this.options
    const labelled = rules.flatMap(({ nouns }) => nouns)
    const closest = divergence && nearest(verbFor(noun), labelled, verbFor, divergence)
    return closest === undefined ? [rules[0]!.form] : formsOf(closest)
  }
}

/** The paper's rules where there are no judgments: the lexicon's classed and listed nouns stand in for them. */
export function rulesFromLexicon(lexicon: Lexicon): RuleJudge {
  const index = new LexiconIndex(lexicon)
  const classed = [...lexicon.classes.values()].flat()
  const answersFor = (forms: readonly string[]): Answers =>
    new Map<string, Answer>(forms.length > 0 ? forms.map((form) => [form, 'yes']) : [[ANY_FORM, 'no-form']])
  return new RuleJudge(lexicon, {
    answersOf: ({ c, v }) => {
      const rules = lexicon.patterns.get(patternKey({ c, v }))?.rules
      const nouns = new Set(rules && [...classed, ...rules.flatMap((rule) => rule.nouns)])
      return [...nouns].map((n) => [n, answersFor(index.entryOf({ n, c, v }).reading.forms)])
    },
  })
}
