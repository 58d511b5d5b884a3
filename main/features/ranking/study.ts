import { z } from 'zod'
import { count, flag, seed } from '../../core/inputs'
import { job, query } from '../../core/operation'
import { PAPER_DESIGN } from '../../engine/ratio/study/design'
import { runStudy } from '../../engine/ratio/study/study'

const title = { en: 'Running the study', ja: '実験を再現しています' }

const size = (name: 'repeats' | 'instances' | 'training' | 'test', description: string) =>
  count.default(PAPER_DESIGN[name]).describe(description)

const list = (name: 'bins' | 'balances' | 'sigmas' | 'lambdas', each: z.ZodNumber, description: string) =>
  z.array(each.min(0)).max(10).default(PAPER_DESIGN[name]).meta({ description, isCommaList: true })

export default {
  paperDesign: query({ access: 'none', run: () => PAPER_DESIGN }),
  study: job({
    title,
    access: 'none',
    input: {
      auto: flag("add Mekiki's default estimator to the paper's four"),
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
    run: ({ report }, design) => runStudy(design, (fraction) => report({ stage: title, fraction })),
    command: {
      name: 'ratio-study',
      hasTable: true,
      description: "rerun the likelihood-ratio paper's three experiments on data generated from Iris",
      print: (conditions, out, { auto, details }) =>
        out.rows(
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
        ),
    },
  }),
}
