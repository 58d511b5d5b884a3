import { cached, type Project } from '../../core/project'
import { keyedChoices } from '../../core/questions/declaration'
import { labelDeclaration } from '../../core/questions/history'
import type { Card, ItemKind, Subject } from '../../core/review/kinds'
import { aLabel, type Cells, type Choice, lacks, oneChoice } from '../../core/review/question'
import { predictedLabel } from '../../engine/classify/model-output'
import { compareText, groupBy, sum } from '../../engine/collections'
import { categoryOf, UNSURE } from '../../engine/log/derive'
import { labelKey } from '../../engine/text/folding'
import { UserError } from '../../engine/user-error'
import {
  allInstances,
  CHECK_KIND,
  type ClassCount,
  classCounts,
  CORRECTION_KIND,
  DECISION_KIND,
  digestOfKey,
  filesRevision,
  findInstance,
  instanceWithKey,
  isKey,
  LABEL_KIND,
  type Passage,
  passageOf,
  type StoredInstance,
  wordOfKey,
} from './data/instances'
import { adviceOn, currentAnalysis, type Finding, findingOn, standingReasons } from './models/findings'
import { overviewOf } from './overview'
import { chosenAnswerOn } from './own-models/store'
import { selectInstances } from './review/listing'
import { checkOn, rankingOf } from './review/rankings'
import { correctionOf, currentAnswers, firstLabelOf, statesIn } from './state'

const CARD_REACH = 1500

export interface InstanceContent extends Passage {
  id: string
  word: string
  domain: string
  /** Those in use for the word. */
  labels: string[]
  /** The order of the keys, where it is one for all words. */
  sharedLabels?: string[]
  /** Where the labels were declared: the question, and each label in its order with its description and key. */
  declared?: { prompt: string; choices: Choice[] }
}

const countsByWord = cached((project) => groupBy(classCounts(project), ({ word }) => word), filesRevision)

/** A later file's new labels come last, so that they move no other to a new key. */
const inOrderAdded = (counts: readonly ClassCount[]) => [
  ...new Set(
    counts
      .toSorted((a, b) => a.run - b.run || compareText(a.label ?? '', b.label ?? ''))
      .flatMap(({ label }) => label ?? []),
  ),
]

/** Where words share a few labels, each has one key for them all. */
const sharedLabels = cached((project) => {
  const all = inOrderAdded(classCounts(project))
  const apart = [...countsByWord(project).values()].flatMap(inOrderAdded)
  return all.length < Math.min(10, apart.length) ? all : []
}, filesRevision)

/** The declared labels, spelled as the instances have them. A word whose labels are all others keeps its own. */
function declaredFor(project: Project, word: string): InstanceContent['declared'] {
  const declaration = labelDeclaration(project)
  if (!declaration) return undefined
  const given = new Map(
    inOrderAdded(countsByWord(project).get(word) ?? []).map((label) => [labelKey(label), label]),
  )
  const choices = keyedChoices(declaration).map((choice) => ({
    ...choice,
    verdict: given.get(labelKey(choice.verdict)) ?? choice.verdict,
  }))
  const isForWord =
    word === '' || given.size === 0 || choices.some(({ verdict }) => given.has(labelKey(verdict)))
  return isForWord ? { prompt: declaration.prompt, choices } : undefined
}

const declaredLabels = ({ declared }: Pick<InstanceContent, 'declared'>) =>
  declared?.choices.map(({ verdict }) => verdict) ?? []

/** The declared labels come first. One that people made up comes last, so that it too moves no key. */
export function labelsOfWord(project: Project, word: string): string[] {
  const declared = declaredLabels({ declared: declaredFor(project, word) })
  const given = inOrderAdded(countsByWord(project).get(word) ?? [])
  return [...new Set([...declared, ...given, ...(currentAnswers(project).named.get(word) ?? [])])]
}

export const allLabels = (project: Project) =>
  [...new Set([...countsByWord(project).keys()].flatMap((word) => labelsOfWord(project, word)))].sort(
    compareText,
  )

export function contentOf(project: Project, instance: StoredInstance): InstanceContent {
  const { id, word, domain } = instance
  return {
    id,
    word,
    domain,
    ...passageOf(instance, CARD_REACH),
    labels: labelsOfWord(project, word),
    sharedLabels: sharedLabels(project),
    declared: declaredFor(project, word),
  }
}

/** Where files share an id, the row's word, domain or text must tell which instance is meant. */
function instanceFinder(project: Project, isWanted = (_key: string) => true) {
  const byId = groupBy(allInstances(project), ({ id }) => id)
  return (row: Cells) => {
    if (row.key !== undefined && isKey(row.key)) return row.key
    if (row.id === undefined) throw lacks('id')
    const fits = (instance: StoredInstance) =>
      (['word', 'domain', 'text', 'text2'] as const).every(
        (field) => !row[field] || row[field].normalize() === instance[field]?.normalize(),
      )
    const sharing = byId.get(row.id) ?? []
    const [first, second] =
      sharing.length > 1 ? sharing.filter((each) => fits(each) && isWanted(each.key)) : sharing
    if (!second) return first?.key
    throw new UserError(
      `${sharing.length} instances have the id "${row.id}"; add a word, domain or text column to tell which is meant`,
      `id が「${row.id}」の事例が ${sharing.length} 件あります。word、domain、text のいずれかの列で区別してください`,
    )
  }
}

/** Keeps to the labels that were declared, or that the instances came with. */
function withoutAnswers(project: Project, card: Card): Card {
  const { content, hint } = card as Card<
    Partial<LabelContent> & InstanceContent,
    { suggested: string | null }
  >
  const given = countsByWord(project).get(content.word)
  const isGiven = (label?: string | null) =>
    !label || !given || declaredLabels(content).includes(label) || given.some((each) => each.label === label)
  const examples = content.examples?.filter(({ label }) => isGiven(label))
  return {
    ...card,
    content: { ...content, labels: content.labels.filter(isGiven), examples },
    ...(!isGiven(hint?.suggested) && { prediction: null, hint: null }),
  }
}

const AN_INSTANCE = {
  namedBy: ['id', 'word', 'domain', 'text', 'text2', 'key'],
  finder: instanceFinder,
  keysWith: (project, search) => selectInstances(project, { search }).map(({ instance }) => instance.key),
  groupOf: wordOfKey,
  unitOf: (key) => key,
  textFields: ['text', 'text2'],
  fields(project, key) {
    const {
      id = null,
      text = null,
      text2,
      start = null,
      end = null,
      domain,
    } = findInstance(project, key) ?? {}
    return {
      id,
      word: wordOfKey(key) || null,
      domain: domain || null,
      text,
      ...(text2 && { text2 }),
      start,
      end,
    }
  },
} satisfies Subject

export interface SuspectContent extends InstanceContent {
  /** The label that it was added with. */
  given: string | null
}

function hintOf(finding: Finding) {
  const { suspicion, suggested, unlikeness } = finding
  return { suspicion, suggested, unlikeness, reasons: standingReasons(finding) }
}

export type SuspectHint = ReturnType<typeof hintOf>

/** Should this instance be learned from as it is? Its weight is read from here, and its label never is. */
export const decisionKind = {
  ...AN_INSTANCE,
  name: DECISION_KIND,
  withoutAnswers,
  title: { en: 'Training instances', ja: '訓練事例' },
  question: oneChoice(
    {
      en: 'Should a model learn from this, with this label?',
      ja: 'この事例を、このラベルで学習に使ってよいですか？',
    },
    [
      { verdict: 'keep', title: { en: 'Keep', ja: '残す' }, key: 'k' },
      { verdict: 'misleading', title: { en: 'Misleading', ja: '除外する' }, key: 'm' },
      {
        verdict: 'relabel',
        title: { en: 'Relabel', ja: 'ラベル変更' },
        titleWithValue: { en: 'Relabel as {}', ja: '{} に変更' },
        takes: 'label',
      },
      {
        verdict: 'downweight',
        title: { en: 'Down-weight', ja: '重みを下げる' },
        titleWithValue: { en: 'Weight {}', ja: '重み {}' },
        key: 'w',
        takes: 'weight',
      },
    ],
  ),
  predictor: (project) => (key) => adviceOn(findingOn(project, key)),
  related: (project, _author, key, { given }) => ({ label: statesIn(project)({ key, given }).label }),
  // The correction outlives any later decision, until the annotator withdraws theirs, is unsure or relabels again.
  entails: (project, { adjudicates }, { item, verdict, value, answeredAt }) => {
    const correction = { ...item, kind: CORRECTION_KIND }
    if (verdict === null || verdict === UNSURE) return [{ item: correction, verdict: null }]
    // Whoever decides here, and not in a file, is shown the corrected label, and so agrees to it.
    const shown = answeredAt || adjudicates ? undefined : correctionOf(currentAnswers(project), item.key)
    const label = verdict === 'relabel' ? value : shown
    return label ? [{ item: correction, verdict: 'label', value: label }] : []
  },
  unjudged(project) {
    const { roles, decided } = overviewOf(project)
    return {
      count: Math.max(0, roles.source.size - sum(Object.values(decided))),
      what: { en: 'source instances with no decision', ja: '未判定のソース事例' },
    }
  },
  card(project, key) {
    const instance = instanceWithKey(project, key)
    const found = rankingOf(project, 'source').corrected(findingOn(project, key))
    const finding = found?.suspicion === null ? undefined : found
    return {
      content: { ...contentOf(project, instance), given: instance.given },
      context: { label: instance.given },
      prediction: adviceOn(finding),
      hint: finding ? hintOf(finding) : null,
    }
  },
} satisfies ItemKind<SuspectContent, SuspectHint>

/** Is this label of the target or the test set right? It can be corrected, but never weighed or left out. */
const checkKind = {
  ...AN_INSTANCE,
  name: CHECK_KIND,
  withoutAnswers,
  title: { en: 'Checked target and test labels', ja: '点検したターゲット・テストのラベル' },
  question: oneChoice(
    { en: 'Is this label right?', ja: 'このラベルは正しいですか？' },
    decisionKind.question.choices.filter(({ verdict }) => verdict === 'keep' || verdict === 'relabel'),
  ),
  predictor: (project) => (key) => adviceOn(checkOn(project, key)),
  related: decisionKind.related,
  entails: decisionKind.entails,
  card(project, key) {
    const instance = instanceWithKey(project, key)
    const [finding, given] = [checkOn(project, key), firstLabelOf(project, instance)]
    return {
      content: { ...contentOf(project, instance), given },
      context: { label: given },
      prediction: adviceOn(finding),
      hint: finding ? hintOf(finding) : null,
    }
  },
} satisfies ItemKind<SuspectContent, SuspectHint>

const EXAMPLE_REACH = 40
const MOST_EXAMPLES = 9

export interface LabelContent extends InstanceContent {
  /** From the source, and the same for every instance of the word, so they hint at no answer. */
  examples: (Passage & { label: string })[]
}

export interface LabelHint {
  suggested: string
  confidence: number
  /** The answer of the user's chosen model. Its probability may not be calibrated, so it is not shown. */
  own?: { model: string; label: string }
}

function examplesFor(project: Project, key: string): LabelContent['examples'] {
  const summary = currentAnalysis(project)?.result.words.find(({ word }) => word === wordOfKey(key))
  return (summary?.typical ?? [])
    .filter((typical) => digestOfKey(typical.key) !== digestOfKey(key))
    .slice(0, MOST_EXAMPLES)
    .flatMap(({ label, key: other }) => {
      const instance = findInstance(project, other)
      return instance ? { label, ...passageOf(instance, EXAMPLE_REACH) } : []
    })
}

/** An analysis passes over the test set, so a test instance never has a hint. */
function labelHint(project: Project, key: string): LabelHint | null {
  const { suggested = null, confidence = null } = findingOn(project, key) ?? {}
  if (suggested === null || confidence === null) return null
  const answer = chosenAnswerOn(project, key)
  const label = answer && predictedLabel(answer.output)
  return { suggested, confidence, ...(label && { own: { model: answer.name, label } }) }
}

const predictionOf = (hint: LabelHint | null) =>
  hint && { verdict: categoryOf({ verdict: 'label', value: hint.suggested }), score: hint.confidence }

/** Which label does this instance have? The verdict is `label`, and the value names it. */
export const labelKind = {
  ...AN_INSTANCE,
  name: LABEL_KIND,
  withoutAnswers,
  title: { en: 'Labels of instances', ja: '事例のラベル' },
  question: aLabel({ en: 'Which label does this have?', ja: 'この事例のラベルはどれですか？' }),
  exchange: () => import('./exchange'),
  predictor: (project) => (key) => predictionOf(labelHint(project, key)),
  unjudged(project) {
    const { target, test } = overviewOf(project).roles
    return {
      count: target.size + test.size - target.labelled - test.labelled,
      what: { en: 'target instances with no label', ja: 'ラベルのないターゲット事例' },
    }
  },
  card(project, key) {
    const hint = labelHint(project, key)
    return {
      content: { ...contentOf(project, instanceWithKey(project, key)), examples: examplesFor(project, key) },
      context: null,
      prediction: predictionOf(hint),
      hint,
    }
  },
} satisfies ItemKind<LabelContent, LabelHint>

/** The label that someone gave in place of a source instance's own. */
const correctionKind = {
  ...AN_INSTANCE,
  name: CORRECTION_KIND,
  title: { en: 'Corrected labels', ja: '修正したラベル' },
  question: labelKind.question,
  isEntailed: true,
  card: (project, key) => ({ ...labelKind.card(project, key), prediction: null, hint: null }),
} satisfies ItemKind<LabelContent, LabelHint>

export default [decisionKind, labelKind, correctionKind, checkKind] as ItemKind[]
