// What the Metrics screen reads.
import { z } from 'zod'
import { pageFields, shortText } from '../../../core/inputs'
import { job, query } from '../../../core/operation'
import { answeredQuestion, answeredQuestions, askedQuestions } from '../../../core/questions/history'
import { isComparison } from '../kinds'
import { pairsWithKey, pairTotals, systemsOf } from '../pairs'
import { ratedPairs } from './agreement'
import { SCORING } from './batches'
import { systemField, thresholdFields } from './fields'
import { goodAnswer } from './rated'
import {
  availableScores,
  groupsOf,
  hasReferences,
  pairRows,
  rowsByScore,
  scoreNamed,
  systemTable,
  valuesOf,
} from './scores'
import { areScoresAtHand, saveScores } from './stored'
import { estimateThreshold } from './threshold'

const MOST_POINTS = 2000

export default {
  overview: query({
    run: ({ project }) => ({
      isScored: areScoresAtHand(project, groupsOf(availableScores(project))),
      scores: availableScores(project).map(({ name, title }) => ({ name, title })),
      systems: systemsOf(project).map(({ system }) => system),
      outputs: pairTotals(project).outputs,
      hasReferences: hasReferences(project),
      questions: [...new Set([...answeredQuestions(project), ...askedQuestions(project)])].map((each) => ({
        kind: each.kind,
        title: each.title,
        type: each.question.type,
        choices: each.question.choices.map(({ verdict, title }) => ({ verdict, title })),
        good: goodAnswer(each.question),
        isAnswered: answeredQuestions(project).includes(each),
      })),
    }),
  }),
  save: job({
    title: SCORING,
    run: ({ project, report }) => saveScores(project, groupsOf(availableScores(project)), report),
  }),
  systems: query({ run: ({ project }) => systemTable(project, availableScores(project)) }),
  /** Rated pairs to draw. */
  points: query({
    input: { question: shortText, score: shortText, system: systemField },
    run({ project }, input) {
      const question = answeredQuestion(project, input.question)
      const values = valuesOf(project, scoreNamed(project, input.score))
      return (isComparison(question) ? [] : ratedPairs(project, question, input.system))
        .map(({ key, rows, rating }) => ({ key, rating, score: values[rows[0]!]! }))
        .filter(({ score }) => !Number.isNaN(score))
        .slice(0, MOST_POINTS)
    },
  }),
  /** The pairs in the order of a score, or those on one side of a threshold. */
  ranked: query({
    input: {
      score: shortText,
      system: systemField,
      from: z.number().optional(),
      to: z.number().optional(),
      ...pageFields(['score']),
    },
    run: ({ project }, { score, descending, offset, limit = 50, ...filter }) => {
      const rows = rowsByScore(project, scoreNamed(project, score))
      const [values, all] = [valuesOf(project, scoreNamed(project, score)), pairRows(project)]
      const { from = -Infinity, to = Infinity } = filter
      const shown = rows.filter(
        (row) =>
          values[row]! >= from &&
          values[row]! <= to &&
          (filter.system ?? all[row]!.system) === all[row]!.system,
      )
      const page = (descending ? shown.reverse() : shown).slice(offset, offset + limit)
      return {
        total: shown.length,
        rows: page.map((row) => {
          const { source, candidate } = pairsWithKey(project, all[row]!.key)[0]!
          return { ...all[row]!, source, candidate, score: values[row]! }
        }),
      }
    },
  }),
  estimate: query({ input: thresholdFields, run: ({ project }, plan) => estimateThreshold(project, plan) }),
}
