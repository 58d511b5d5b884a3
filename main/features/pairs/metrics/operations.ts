import {
  count,
  flag,
  inputFile,
  outputFile,
  seed,
  shortText,
  tableFields,
  tableOptionsOf,
} from '../../../core/inputs'
import { job, type Printer, query, type ReportProgress, stream } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { answeredQuestion, answeredQuestions, questionField } from '../../../core/questions/history'
import { range } from '../../../engine/collections'
import { meaningsOf } from '../../../engine/metrics/meanings'
import { UserError } from '../../../engine/user-error'
import { readPairs } from '../../../formats/pairs/read-pairs'
import { writeTable, writtenFormatOf } from '../../../formats/table/write-table'
import { allPairs, pairsWithKey, systemsOf } from '../pairs'
import { agreementWithRaters } from './agreement'
import { batchCount, batchOf, scoreBatches, SCORING } from './batches'
import { systemField, thresholdFields } from './fields'
import { keysByScore, MOST_SAMPLED, randomSample } from './queues'
import {
  availableScores,
  checkSystem,
  groupsOf,
  hasReferences,
  REFERENCE_SCORES,
  type Score,
  scoreNamed,
  systemTable,
  valuesOf,
} from './scores'
import screen from './screen'
import { prepareScores, saveScores } from './stored'
import {
  estimateThreshold,
  keptBy,
  type ThresholdEstimate,
  type ThresholdPlan,
  whyNoThreshold,
} from './threshold'

const columnField = (field: string) =>
  shortText.optional().describe(`the column of the ${field}, if it has an unusual name`)

function needPairs(project: Project): void {
  if (systemsOf(project).length === 0)
    throw new UserError(
      'the project has no pairs; add some with "mekiki pairs add"',
      'ペアがありません。先にペアを追加してください',
    )
}

/** Each pair's scores by their names. */
function scoresByRow(project: Project, scores: readonly Score[]) {
  const columns = scores.map((score) => [score.name, valuesOf(project, score)] as const)
  return (row: number) =>
    Object.fromEntries(
      columns.map(([name, values]) => [name, Number.isNaN(values[row]) ? null : values[row]!]),
    )
}

/** It saves the scores, since a threshold is usually tried several times. */
async function settleThreshold(project: Project, plan: ThresholdPlan, report: ReportProgress) {
  needPairs(project)
  await saveScores(project, groupsOf([scoreNamed(project, plan.score)]), report)
  const estimate = estimateThreshold(project, plan)
  if (estimate.threshold === null) throw whyNoThreshold(estimate, plan)
  return { ...estimate, threshold: estimate.threshold }
}

async function printThreshold(estimate: ThresholdEstimate, out: Printer, plan: ThresholdPlan) {
  const { question, good, threshold, kept, pairs, precision, recall, unfiltered, choosing, checking } =
    estimate
  if (precision.value === null)
    out.note('no judged pair of the checking half is kept, so the precision is unknown')
  else if (plan.at === undefined && precision.value < plan.precision)
    out.note(
      `on the half of the sample that had no part in the choice, the precision is under ${plan.precision}`,
    )
  await out.object({
    score: plan.score,
    question: question.title.en,
    good,
    threshold,
    kept,
    share: kept / pairs,
    precision: precision.value,
    low: precision.interval?.low ?? null,
    high: precision.interval?.high ?? null,
    recall: recall.value,
    unfiltered: unfiltered.value,
    chosenOn: plan.at === undefined ? choosing : 0,
    checkedOn: checking,
  })
  out.explain(meaningsOf(['precision', 'recall', 'interval']))
}

/** The kept pairs as they were added, with the score that kept them. */
function keptPairs(project: Project, plan: ThresholdPlan, threshold: number) {
  const score = scoreNamed(project, plan.score)
  const [isKept, scoresAt] = [
    keptBy(project, plan, threshold),
    scoresByRow(project, score.group ? [score] : []),
  ]
  const columns = new Set(['id', 'system', 'source', 'candidate'])
  const rows = allPairs(project).flatMap(
    ({ id, system, source, candidate, context, references, extra }, row) => {
      if (!isKept(row)) return []
      const written: Record<string, unknown> = {
        id,
        system,
        source,
        candidate,
        ...(context !== null && { context }),
      }
      references.forEach((text, at) => (written[at === 0 ? 'reference' : `reference${at + 1}`] = text))
      Object.assign(written, scoresAt(row))
      for (const [name, cell] of Object.entries(extra ?? {}))
        written[Object.hasOwn(written, name) ? `own-${name}` : name] = cell
      for (const column in written) columns.add(column)
      return [written]
    },
  )
  return { rows, columns: [...columns] }
}

const scoreFile = stream({
  access: 'none',
  input: {
    file: inputFile.describe('a table of source and candidate; - is stdin'),
    sourceColumn: columnField('source'),
    candidateColumn: columnField('candidate'),
    idColumn: columnField('id'),
    ...tableFields,
  },
  async run({ report }, input) {
    const mapping = { source: input.sourceColumn, candidate: input.candidateColumn, id: input.idColumn }
    const { pairs } = await readPairs(input.file, { ...tableOptionsOf(input), mapping })
    function* batches() {
      for (const index of range(batchCount(pairs.length))) yield batchOf('closeness', pairs, index)
    }
    const scores: (number | null)[] = []
    for await (const { values } of scoreBatches(batches(), batchCount(pairs.length), report))
      scores.push(...values.closeness!)
    const hasSystems = pairs.some((pair) => pair.system !== pairs[0]!.system)
    return pairs.map(({ id, system }, row) => ({ id, ...(hasSystems && { system }), score: scores[row]! }))
  },
  command: {
    name: 'pairs score',
    description: 'score how close in meaning each pair of a file is, from 0 to 1',
    arguments: ['file'],
  },
})

const list = stream({
  input: {
    all: flag("add each system's mean closeness, and the means of your own score columns"),
    perPair: flag('print every score of each pair instead'),
  },
  async run({ project, report }, { all, perPair }) {
    needPairs(project)
    const wanted = availableScores(project).filter(({ group }) => all || perPair || group === 'reference')
    await prepareScores(project, groupsOf(wanted), report)
    // The three are always listed, as null where there are no references.
    const scores = perPair || hasReferences(project) ? wanted : [...REFERENCE_SCORES, ...wanted]
    if (perPair) {
      const scoresAt = scoresByRow(project, scores)
      return {
        rows: allPairs(project).map(({ id, system }, row) => ({ id, system, ...scoresAt(row) })),
        lacking: [],
      }
    }
    const table = systemTable(project, scores)
    return {
      rows: table.map(({ system, values }) => ({
        system,
        ...Object.fromEntries(scores.map(({ name }, at) => [name, values[at]])),
      })),
      lacking: table.filter(({ unreferenced }) => unreferenced > 0),
    }
  },
  command: {
    name: 'pairs metrics',
    hasTable: true,
    description: "give each system's chrF, BLEU and SARI against the references",
    async print({ rows, lacking }, out) {
      for (const { system, unreferenced, pairs } of lacking)
        out.note(
          `${system}: ${unreferenced} of ${pairs} pairs have no reference, and so no part in chrF, BLEU and SARI`,
        )
      await out.rows(rows)
      out.explain(meaningsOf(['chrf', 'bleu', 'sari']))
    },
  },
})

const correlate = query({
  input: {
    question: questionField.describe('the question (default: each that has answers)'),
    system: systemField,
    seed,
  },
  async run({ project, report }, input) {
    needPairs(project)
    const questions =
      input.question === undefined ? answeredQuestions(project) : [answeredQuestion(project, input.question)]
    if (questions.length === 0)
      throw new UserError('no pair has been rated yet', '評価済みのペアがまだありません')
    const [scores, options] = [
      availableScores(project),
      { ...input, system: checkSystem(project, input.system) },
    ]
    await prepareScores(project, groupsOf(scores), report)
    return questions.flatMap((question) =>
      agreementWithRaters(project, question, scores, options).map((row) => ({
        question: question.title.en,
        ...row,
      })),
    )
  },
  command: {
    name: 'pairs correlate',
    hasTable: true,
    description: 'measure how well each score agrees with the raters, by pair and by system',
    async print(rows, out) {
      await out.rows(
        rows.map(({ interval, systemPairs, systemPairsAgreeing, ...row }) => ({
          ...row,
          low: interval?.low ?? null,
          high: interval?.high ?? null,
          systemPairs,
          systemPairsAgreeing,
        })),
      )
      out.explain(meaningsOf([...rows.map(({ measure }) => measure), 'interval']))
    },
  },
})

const sample = stream({
  input: {
    size: count.max(MOST_SAMPLED).default(200).describe('how many pairs'),
    lowest: shortText
      .optional()
      .meta({ flags: '--lowest <score>', description: 'instead, the pairs lowest in this score' }),
    highest: shortText
      .optional()
      .meta({ flags: '--highest <score>', description: 'instead, the pairs highest in this score' }),
  },
  excludes: { lowest: ['highest'] },
  async run({ project, report }, { size, lowest, highest }) {
    needPairs(project)
    const name = lowest ?? highest
    if (name !== undefined) await prepareScores(project, groupsOf([scoreNamed(project, name)]), report)
    const keys =
      name === undefined
        ? randomSample(project, size)
        : keysByScore(project, name, lowest === undefined ? 'highest' : 'lowest')
    return keys.slice(0, size).map((key) => {
      const { id, system, source, candidate } = pairsWithKey(project, key)[0]!
      return { id, system, source, candidate }
    })
  },
  command: {
    name: 'pairs sample',
    description: 'list the random sample from which a threshold is estimated, in its order',
  },
})

const threshold = job({
  title: SCORING,
  input: thresholdFields,
  run: ({ project, report }, plan) => settleThreshold(project, plan, report),
  command: {
    name: 'pairs threshold',
    description:
      'choose a threshold on half of the judged random sample, and estimate its precision on the other half',
    print: printThreshold,
  },
})

const keep = job({
  title: { en: 'Exporting the kept pairs', ja: '残したペアの書き出し' },
  input: { file: outputFile.describe('the table to write'), ...thresholdFields },
  async run({ project, report }, { file, ...plan }) {
    const format = writtenFormatOf(file)
    const estimate = await settleThreshold(project, plan, report)
    const { rows, columns } = keptPairs(project, plan, estimate.threshold)
    await writeTable(file, rows, { format, columns })
    return estimate
  },
  command: {
    name: 'pairs keep',
    description: 'write the pairs that pass a threshold, chosen as by "pairs threshold" or given with --at',
    arguments: ['file'],
    print: (estimate, out, input) => (input.file === '-' ? undefined : printThreshold(estimate, out, input)),
  },
})

export default { metrics: { scoreFile, list, correlate, sample, threshold, keep, ...screen } }
