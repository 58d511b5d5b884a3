import { z } from 'zod'
import { flag, outputFile, seed, shortText } from '../../../core/inputs'
import { job, mutation, type Printer, query } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { addRun } from '../../../core/runs'
import { COMPARED_NAMES, type ComparedName } from '../../../engine/classify/comparison'
import { PAPER_METHODS } from '../../../engine/classify/methods'
import { groupBy } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'
import type { ReportTable } from '../../../formats/report/report'
import { writeTable } from '../../../formats/table/write-table'
import { type ComparedInstance, compareMethods, printComparison } from '../classify/compare-methods'
import { toInstance } from '../data/instances'
import { testKeys } from '../data/roles'
import { thesaurusOf } from '../data/thesaurus'
import { MEANINGS } from '../meanings'
import { overviewOf } from '../overview'
import { noteRemaining, remainingIn } from '../review/checks'
import { dataRevision, placedInstances, statesIn } from '../state'
import { analyse } from './analyse'
import { curveSettings, drawCurve, latestCurve } from './curve'
import { type DescribedRun, describeRun, scoredOn } from './describe'
import {
  COMPARISON_RUN,
  evaluate,
  evaluationSettings,
  findEvaluation,
  labelRun,
  listComparisons,
  listEvaluations,
  runLabels,
} from './evaluations'
import { classScoresOf, confusionOfWord, outcomeExamples, predictionRows, rightByWord } from './outcomes'
import { captionOf } from './report'
import { curveTable, historyTable, methodTable, RUN_TABLES } from './tables'

const VERDICTS = { gain: 'gain', loss: 'loss', none: 'no detectable gain' }

const tableOf = ({ systems }: DescribedRun['result']) =>
  systems.map(({ title, accuracy, interval, macroF1, mcc, change, noVerdict, isOracle }) => ({
    model: title.en,
    accuracy,
    '95% interval': `${interval.low.toFixed(3)} to ${interval.high.toFixed(3)}`,
    'macro-F1': macroF1,
    MCC: mcc,
    won: change?.won,
    lost: change?.lost,
    p: isOracle ? null : change?.p,
    verdict: isOracle
      ? 'oracle: scored on the labels that chose it'
      : (noVerdict?.en ?? (change && VERDICTS[change.verdict])),
  }))

function printUnknown(out: Printer) {
  out.note(
    'No test instance has a label. Use `mekiki instances lock`, then label what it locked; or cross-validate on the source with --folds 5.',
  )
  return out.object({ verdict: 'unknown' })
}

/** The note is printed in the language that it comes in. */
async function printResults(table: ReportTable, out: Printer) {
  await out.table(table)
  out.explain([{ en: table.note, ja: table.note }])
}

const runField = shortText.optional().describe('the run, by number or name (default: the newest)')

const tableFields = {
  table: z
    .enum(['scores', 'changes', 'classes', 'words', 'confusions', 'runs', 'curve', 'methods'])
    .default('scores')
    .describe('which table'),
  run: runField,
  language: z.enum(['en', 'ja']).default('en').describe('the language of its headings'),
}

function resultTable(
  project: Project,
  { table, run, language }: z.output<z.ZodObject<typeof tableFields>>,
): ReportTable {
  if (table === 'runs') return historyTable(listEvaluations(project).map(describeRun), language)
  if (table === 'curve' || table === 'methods') {
    const [curve, [comparison]] = [latestCurve(project), listComparisons(project)]
    if (table === 'curve' && curve) return curveTable(curve.result, language)
    if (table === 'methods' && comparison) return methodTable(comparison.result, language)
    const command = table === 'curve' ? 'curve' : 'compare'
    throw new UserError(
      `there is no such table yet; run \`mekiki instances ${command}\` first`,
      'この表はまだ計算していません',
    )
  }
  const described = describeRun(findEvaluation(project, run))
  const made = RUN_TABLES[table](project, described, language)
  return { ...made, title: `${made.title} (${captionOf(described, language)})` }
}

/** Where at least this share of a domain has a label, those given later are not just its hardest rows. */
const WHOLLY_LABELLED = 0.9

/** The labels that stand for their word and domain. Where there are none, its test set is scored, but never learned from. */
function comparedInstances(project: Project): ComparedInstance[] {
  const [stateOf, locked] = [statesIn(project), testKeys(project)]
  const usable = placedInstances(project).filter(({ role }) => role !== 'copy')
  const compared = new Set(
    [...groupBy(usable, ({ word, domain }) => `${word}\0${domain}`).values()].flatMap((domain) => {
      const open = domain.filter(({ key }) => !locked.has(key))
      const labelled = open.filter((each) => stateOf(each).label !== null)
      const isWhole = labelled.length >= WHOLLY_LABELLED * open.length
      const unpicked = labelled.filter(({ given, filled }) => isWhole || (given !== null && !filled))
      return unpicked.length > 0 ? unpicked : domain.filter(({ key }) => locked.has(key))
    }),
  )
  return usable.flatMap((instance) => {
    const { label, weight } = stateOf(instance)
    const isCompared = compared.has(instance) && label !== null && weight > 0
    return isCompared ? { ...toInstance(instance), label, isTest: locked.has(instance.key) } : []
  })
}

const outcomeChoice = {
  run: z.int(),
  system: z.string(),
  word: z.string().optional(),
  actual: z.string().optional(),
  answer: z.string().optional(),
}

const models = {
  analyse: job({
    title: { en: 'Analyse the instances', ja: '事例の分析' },
    input: { seed },
    async run({ project, report }, input) {
      const { words } = await analyse(project, input.seed, report)
      const { all: ranked, ...flagged } = overviewOf(project).analysis?.flagged ?? {}
      return { counts: { words, ranked, ...flagged }, remaining: remainingIn(project, 'source')! }
    },
    command: {
      name: 'instances analyse',
      alias: 'analyze',
      description: 'rank the suspects, weigh the source, and order the target for labelling',
      async print({ counts, remaining }, out) {
        await out.object(counts)
        out.explain([MEANINGS.flags])
        noteRemaining(remaining, out)
      },
    },
  }),

  evaluate: job({
    title: { en: 'Evaluate the classifiers', ja: '分類器の評価' },
    input: evaluationSettings.shape,
    run: ({ project, report }, settings) => evaluate(project, settings, report),
    command: {
      name: 'instances evaluate',
      description: 'score the models before and after cleaning, on the test set or by cross-validation',
      hasTable: true,
      async print(run, out) {
        if (!run) return printUnknown(out)
        const { result, scoredOn, answer, cautions } = describeRun({ ...run, isStale: false })
        if (result.copies) out.note(`copies of test texts, neither learned from nor scored: ${result.copies}`)
        if (result.design?.scoredOn === 'folds' && result.design.unusedSplit)
          out.note(
            `To score on your own split instead, run \`mekiki instances lock PROJECT --split-column "${result.design.unusedSplit}"\`.`,
          )
        if (out.json) return out.object({ run: run.id, ...run.result })
        out.note(`Run ${run.id} scored ${result.scored} instances, using ${scoredOn.en}.`)
        for (const { en } of [answer, ...cautions]) out.note(en)
        await out.rows(tableOf(result))
        out.explain([
          ...result.systems.map(({ title, about }) => ({
            en: `${title.en}: ${about.en}.`,
            ja: `${title.ja}: ${about.ja}。`,
          })),
          MEANINGS.scores,
          MEANINGS.changes,
        ])
      },
    },
  }),

  evaluations: query({
    run: ({ project }) => listEvaluations(project).map(describeRun),
    command: {
      name: 'instances runs',
      description: 'list past evaluations, newest first',
      hasTable: true,
      async print(runs, out) {
        const brief = runs.map(({ id, createdAt, settings, isStale, result }) => ({
          run: id,
          name: settings.name,
          at: createdAt,
          classifier: settings.classifier,
          stale: isStale,
          scored: result.scored,
          ...Object.fromEntries(result.systems.map(({ title, accuracy }) => [title.en, accuracy])),
          note: settings.note,
        }))
        await out.rows(out.json ? runs : brief)
        if (runs.length > 0) out.explain([MEANINGS.runs])
      },
    },
  }),

  labelRun: mutation({
    input: { run: shortText.describe('its number or name'), ...runLabels },
    run: ({ project }, { run, ...labels }) => labelRun(project, run, labels),
    command: {
      name: 'instances name-run',
      description: 'give an evaluation a name or a note; an empty one removes it',
      arguments: ['run'],
    },
  }),

  table: query({
    input: tableFields,
    run: ({ project }, choice) => resultTable(project, choice),
    command: {
      name: 'instances results',
      description: 'print a table of results: by model, by class, by word or over the runs',
      hasTable: true,
      print: printResults,
    },
  }),

  predictions: job({
    title: { en: 'Export the predictions', ja: '予測の書き出し' },
    access: 'read',
    input: {
      run: runField,
      file: outputFile.optional().meta({
        flags: '-o, --output <file>',
        description: 'write a .csv, .tsv, .xlsx, .jsonl or .parquet file instead',
      }),
    },
    async run({ project }, { run, file }) {
      const rows = predictionRows(project, findEvaluation(project, run).id)
      return file === undefined ? rows : { rows: await writeTable(file, rows) }
    },
    command: {
      name: 'instances predictions',
      description: "print every model's answer on each instance that an evaluation scored",
    },
  }),

  drawCurve: job({
    title: { en: 'Draw the learning curve', ja: '学習曲線の計算' },
    input: curveSettings.shape,
    run: ({ project, report }, settings) => drawCurve(project, settings, report),
    command: {
      name: 'instances curve',
      description:
        'score models that learn from more and more of the target labels, or of the source if there are none',
      hasTable: true,
      print(run, out) {
        if (!run) return printUnknown(out)
        if (out.json) return out.rows(run.result.points)
        const { note } = curveTable(run.result, out.language)
        return printResults({ ...curveTable(run.result, 'en'), note }, out)
      },
    },
  }),

  curve: query({
    run({ project }) {
      const run = latestCurve(project)
      return run && { ...run, scoredOn: scoredOn(run.result.design) }
    },
  }),

  /** With the labels as they stand. */
  compare: job({
    title: { en: 'Compare the methods', ja: '手法の比較' },
    input: { all: flag('every method and variant'), seed },
    async run({ project, report }, { all, seed }) {
      const methods: ComparedName[] = all ? COMPARED_NAMES : [...PAPER_METHODS, 'default']
      const plan = { kind: COMPARISON_RUN, settings: { methods }, seed, dataVersion: dataRevision(project) }
      const instances = comparedInstances(project)
      if (new Set(instances.map(({ domain }) => domain)).size < 2)
        throw new UserError(
          'comparing needs labels in two or more domains; rows picked for being hard do not count, but a labelled test set does',
          '比較には、2 つ以上のドメインにラベルが必要です。難しいために選んだ行は数えませんが、テストセットのラベルは使えます',
        )
      const result = await compareMethods(
        instances,
        { methods, seed, thesaurus: thesaurusOf(project) },
        report,
      )
      await addRun(project, plan, () => ({ result }))
      return result
    },
    command: {
      name: 'instances compare',
      description: "compare the ten weighting methods over the project's words and domains",
      hasTable: true,
      print: printComparison,
    },
  }),

  comparisons: query({ run: ({ project }) => listComparisons(project) }),
  words: query({ input: { run: z.int() }, run: ({ project }, { run }) => rightByWord(project, run) }),
  classes: query({ input: outcomeChoice, run: ({ project }, choice) => classScoresOf(project, choice) }),
  confusion: query({ input: outcomeChoice, run: ({ project }, choice) => confusionOfWord(project, choice) }),
  examples: query({ input: outcomeChoice, run: ({ project }, choice) => outcomeExamples(project, choice) }),
}

export default { models }
