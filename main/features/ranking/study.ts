import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import type { ProjectPart } from '../../core/feature'
import { count, flag, seed } from '../../core/inputs'
import { job, query } from '../../core/operation'
import type { Project } from '../../core/project'
import { addRun, listRuns, retireEarlierRuns } from '../../core/runs'
import { PAPER_DESIGN, type StudyDesign } from '../../engine/ratio/study/design'
import { type ConditionResult, runStudy } from '../../engine/ratio/study/study'
import { MEANINGS, PAPER } from './meanings'

const title = { en: 'Running the study', ja: '実験を再現しています' }

const size = (name: 'repeats' | 'instances' | 'training' | 'test', description: string) =>
  count.default(PAPER_DESIGN[name]).describe(description)

const list = (name: 'bins' | 'balances' | 'sigmas' | 'lambdas', each: z.ZodNumber, description: string) =>
  z.array(each.min(0)).max(10).default(PAPER_DESIGN[name]).meta({ description, isCommaList: true })

const STUDY = 'ratio-study'

const lastStudy = (project: Project) => listRuns<StudyDesign, ConditionResult[]>(project, STUDY, 1)[0]

/** Only the latest is kept. */
const keepStudy = (project: Project, settings: StudyDesign, result: ConditionResult[]) =>
  addRun(project, { kind: STUDY, settings, seed: settings.seed }, (run) => ({
    result,
    onPublish: () => retireEarlierRuns(project, STUDY, run),
  }))

export const studyPart = {
  title: { en: 'results of the synthetic study', ja: '人工データの実験の結果' },
  runKinds: [STUDY],
  preview(project, other) {
    const [own, theirs] = [lastStudy(project), lastStudy(other)]
    return {
      added: theirs && !own ? 1 : 0,
      kept: theirs && own && !isDeepStrictEqual(own.settings, theirs.settings) ? 1 : 0,
    }
  },
  async merge(project, other) {
    const theirs = lastStudy(other)
    if (theirs && !lastStudy(project)) await keepStudy(project, theirs.settings, theirs.result)
  },
} satisfies ProjectPart

export default {
  lastStudy: query({
    run({ project }) {
      const run = lastStudy(project)
      return run ? { design: run.settings, conditions: run.result } : null
    },
  }),
  paperDesign: query({ access: 'none', run: () => PAPER_DESIGN }),
  study: job({
    title,
    access: 'create if named',
    input: {
      auto: flag("add Mekiki's default estimator to the four that were published"),
      details: flag('add the weights, and the unseen values and mean ratio of each species'),
      repeats: size('repeats', 'draws of the data to average over'),
      instances: size('instances', 'instances generated'),
      training: size('training', 'training instances'),
      test: size('test', 'test instances of each species'),
      bins: list('bins', z.int(), 'numbers of bins'),
      balances: list('balances', z.number(), 'versicolor for each virginica in training'),
      sigmas: list('sigmas', z.number(), "deviations of experiment 3's added attributes"),
      lambdas: list('lambdas', z.number(), 'values of λ'),
      seed,
    },
    async run({ report, projectPath, open }, { auto: _auto, details: _details, ...design }) {
      const conditions = runStudy(design, (fraction) => report({ stage: title, fraction }))
      if (projectPath !== undefined) await keepStudy(await open(), design, conditions)
      return conditions
    },
    command: {
      name: 'ratio-study',
      hasTable: true,
      description: `rerun the three experiments of "${PAPER}" on data generated from Iris; a project keeps the results`,
      async print(conditions, out, { auto, details }) {
        await out.rows(
          conditions.flatMap(({ experiment, bins, balance, sigma, results, species, weights, unseen }) =>
            results
              .filter(({ estimator }) => auto || estimator !== 'auto')
              .map(({ estimator, lambda, auc, deviation, paper, meanRatios }) => ({
                experiment,
                bins,
                balance,
                sigma,
                estimator,
                lambda,
                auc,
                deviation,
                paper,
                ...(details && { species, mean_ratios: meanRatios, unseen, weights }),
              })),
          ),
        )
        out.explain([
          MEANINGS.auc,
          {
            en: `It is the mean over the draws, with their standard deviation. The column "paper" is the AUC published in "${PAPER}".`,
            ja: `値は試行の平均と標準偏差です。paper の列は、論文 "${PAPER}" に載った AUC です。`,
          },
        ])
      },
    },
  }),
}
