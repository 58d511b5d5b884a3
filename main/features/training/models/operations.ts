import { z } from 'zod'
import { flag, seed } from '../../../core/inputs'
import { job, query } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { addRun } from '../../../core/runs'
import { COMPARED_NAMES, type ComparedName } from '../../../engine/classify/comparison'
import { PAPER_METHODS } from '../../../engine/classify/methods'
import { groupBy } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'
import { type ComparedInstance, compareMethods, printComparison } from '../classify/compare-methods'
import { toInstance } from '../data/instances'
import { testKeys } from '../data/roles'
import { thesaurusOf } from '../data/thesaurus'
import { overviewOf } from '../overview'
import { dataRevision, placedInstances, statesIn } from '../state'
import { analyse } from './analyse'
import {
  COMPARISON_RUN,
  confusionOfWord,
  evaluate,
  type Evaluation,
  evaluationSettings,
  listComparisons,
  listEvaluations,
  outcomeExamples,
  rightByWord,
  type System,
  SYSTEMS,
} from './evaluations'

const PRINTED_NAMES: Partial<Record<System, string>> = {
  taught: 'with target labels',
  pruned: 'leave-one-out',
}
const VERDICTS = { gain: 'gain', loss: 'loss', none: 'no detectable gain' }

const tableOf = ({ systems }: Evaluation) =>
  systems.map(({ system, accuracy, interval, change, noVerdict }) => ({
    system: PRINTED_NAMES[system] ?? system,
    accuracy,
    '95% interval': `${interval.low.toFixed(3)} to ${interval.high.toFixed(3)}`,
    won: change?.won,
    lost: change?.lost,
    p: system === 'oracle' ? null : change?.p,
    verdict:
      system === 'oracle'
        ? 'oracle: scored on the labels that chose it'
        : (noVerdict?.en ?? (change && VERDICTS[change.verdict])),
  }))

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
  system: z.enum(SYSTEMS),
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
      return { words, ranked, ...flagged }
    },
    command: {
      name: 'instances analyse',
      alias: 'analyze',
      description: 'rank the suspects, weigh the source, and order the target for labelling',
    },
  }),

  evaluate: job({
    title: { en: 'Evaluate the classifiers', ja: '分類器の評価' },
    input: evaluationSettings.shape,
    run: ({ project, report }, settings) => evaluate(project, settings, report),
    command: {
      name: 'instances evaluate',
      description: 'score the baseline, weighted and cleaned models on the test set',
      print(run, out) {
        if (run?.result.copies)
          out.note(`copies of test texts, neither learned from nor scored: ${run.result.copies}`)
        if (run) return out.json ? out.object({ run: run.id, ...run.result }) : out.rows(tableOf(run.result))
        out.note('No test instance has a label. Use `mekiki instances lock`, then label what it locked.')
        return out.object({ verdict: 'unknown' })
      },
    },
  }),

  evaluations: query({
    run: ({ project }) => listEvaluations(project),
    command: {
      name: 'instances runs',
      description: 'list past evaluations, newest first',
      print(runs, out) {
        const brief = runs.map(({ id, createdAt, settings, isStale, result }) => ({
          run: id,
          at: createdAt,
          classifier: settings.classifier,
          stale: isStale,
          scored: result.scored,
          ...Object.fromEntries(
            result.systems.map(({ system, accuracy }) => [PRINTED_NAMES[system] ?? system, accuracy]),
          ),
        }))
        return out.rows(out.json ? runs : brief)
      },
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
      description: "the paper's table over the project's words and domains",
      print: printComparison,
    },
  }),

  comparisons: query({ run: ({ project }) => listComparisons(project) }),
  words: query({ input: { run: z.int() }, run: ({ project }, { run }) => rightByWord(project, run) }),
  confusion: query({ input: outcomeChoice, run: ({ project }, choice) => confusionOfWord(project, choice) }),
  examples: query({ input: outcomeChoice, run: ({ project }, choice) => outcomeExamples(project, choice) }),
}

export default { models }
