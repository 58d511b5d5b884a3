import { z } from 'zod'
import { flag, inputFile, limit, tableFields, tableOptionsOf } from '../../../core/inputs'
import { job, query, stream } from '../../../core/operation'
import { normalizeWord } from '../../../engine/paraphrase/items'
import { UserError } from '../../../engine/user-error'
import { foldName } from '../../../formats/table/columns'
import { readRecords } from '../../../formats/table/records'
import { refuseRejected } from '../../../formats/table/table'
import { corpusRevision } from '../../corpus/counts'
import { learn, learnFields } from './learn'
import { latestFit, MAX_PHRASE_LENGTH, phraseSimilarity } from './model'

const VERBS_SUGGESTED = 12

const phrase = z.string().max(MAX_PHRASE_LENGTH)

const similarity = {
  status: query({
    run: ({ project }) => ({ hasCorpus: corpusRevision(project) > 0, fit: latestFit(project) ?? null }),
  }),

  learn: job({
    title: { en: 'Learning verb similarity', ja: '動詞の類似度を学習' },
    input: learnFields,
    run: ({ project, report }, input) => learn(project, input, report),
    command: {
      name: 'learn',
      description: "learn which verbs are similar from the project's corpus",
      print({ logLikelihood, ...sizes }, out) {
        if (!out.json)
          out.note(
            'A context is a noun with its particle, a dependency is a context with a verb, and a class is a group of verbs that take the same contexts. The nearer the log likelihood is to 0, the closer the fit.',
          )
        return out.object({ ...sizes, log_likelihood: logLikelihood })
      },
    },
  }),

  /** The most frequent verbs that start so. */
  suggestions: query({
    input: { start: phrase.transform(normalizeWord) },
    run: ({ project }, { start }) =>
      phraseSimilarity(project)
        .model.verbs.filter((verb) => verb.startsWith(start))
        .slice(0, VERBS_SUGGESTED),
  }),

  neighbours: query({
    input: {
      verb: phrase.describe('a verb in any inflection, or a verb phrase'),
      limit: limit.default(20).describe('how many'),
    },
    run({ project }, input) {
      const phrases = phraseSimilarity(project)
      const verbs = phrases.verbsOf(input.verb)
      return {
        verbs: verbs.map((verb) => ({ verb, frequency: phrases.model.frequency(verb) })),
        neighbours: phrases.neighbours(verbs, input.limit),
      }
    },
    command: {
      name: 'neighbours',
      alias: 'neighbors',
      description: 'list the verbs most like a verb',
      arguments: ['verb'],
      async print({ verbs, neighbours }, out, { verb }) {
        if (verbs.length === 0)
          throw new UserError(`nothing was learned about ${verb}`, `「${verb}」は学習されていません`)
        if (out.json) return out.rows(neighbours)
        await out.rows(
          neighbours.map(({ verb, similarity, shared, classes, contexts, frequency }) => ({
            verb,
            similarity,
            'both take': shared.join(' '),
            'by groups': classes,
            'by nouns': contexts,
            count: frequency,
          })),
        )
        out.explain([
          {
            en: 'Similarity runs from 0 to 1. It joins how alike the verbs’ groups are, how alike their nouns are, and the kanji that they share.',
            ja: '類似度は 0〜1 で、動詞のグループの近さ、共起する名詞の近さ、共通する漢字を合わせた値です。',
          },
        ])
      },
    },
  }),

  scorePairs: stream({
    input: {
      file: inputFile.describe('pairs {a,b} of verbs in any inflection; - for stdin'),
      details: flag('also print the parts of each score'),
      ...tableFields,
    },
    async run({ project }, input) {
      const phrases = phraseSimilarity(project)
      const pairs = await readRecords(input.file, z.object({ a: phrase, b: phrase }), tableOptionsOf(input))
      refuseRejected(pairs)
      return pairs.records.map(({ value, original }) => {
        const { similarity = null, ...parts } = phrases.compare(value.a, value.b) ?? {}
        const others = Object.entries(original).filter(([column]) => !Object.hasOwn(value, foldName(column)))
        return { ...value, ...Object.fromEntries(others), similarity, ...(input.details && parts) }
      })
    },
    command: {
      name: 'similarity',
      description: 'score how alike pairs of verbs are, from 0 to 1',
      arguments: ['file'],
    },
  }),
}

export default { similarity }
