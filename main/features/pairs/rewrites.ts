// Adds Mekiki's own rewrites to a project's pairs, as one more system.

import { basename } from 'node:path'
import { z } from 'zod'
import { count, seed, shortText } from '../../core/inputs'
import { job } from '../../core/operation'
import type { Project } from '../../core/project'
import { groupBy, range } from '../../engine/collections'
import { seededRandom, shuffled } from '../../engine/random'
import { UserError } from '../../engine/user-error'
import type { Pair } from '../../formats/pairs/read-pairs'
import { LIVE_BLOCKS } from '../corpus/search'
import { BLOCK_SIZE, readSentences } from '../corpus/store/sentences'
import { projectParaphraser } from '../light-verbs/rewriting/paraphraser'
import { savePairs, unknownPairs, withKeys } from './files'
import { sourceOfKey } from './keys'
import { allPairs, pairsRevision } from './pairs'

const REWRITING = { en: 'Rewriting sentences', ja: '文を書き換えています' }
const USUAL_SIZE = 200

type Source = Pick<Pair, 'id' | 'source' | 'context' | 'references'>

/** The corpus's stored sentences, in a random order. */
function* corpusSources(project: Project, seed: number): Generator<Source> {
  const blocks = project.all<{ id: number; size: number }>(
    `SELECT id, json_array_length(lines) AS size FROM ${LIVE_BLOCKS} ORDER BY id`,
  )
  const ids = blocks.flatMap(({ id, size }) => range(size).map((place) => id * BLOCK_SIZE + place))
  for (const id of shuffled(ids, seededRandom(seed))) {
    const sentence = readSentences(project, [id]).get(id)
    if (sentence)
      yield {
        id: `${basename(sentence.source)}:${sentence.line}`,
        source: sentence.text,
        context: null,
        references: [],
      }
  }
}

const projectSources = (project: Project): Source[] =>
  Array.from(groupBy(allPairs(project), ({ key }) => sourceOfKey(key)).values(), ([first]) => first!)

export default {
  rewrite: job({
    title: { en: "Adding Mekiki's rewrites", ja: 'Mekiki の言い換えを追加' },
    input: {
      from: z
        .enum(['corpus', 'sources'])
        .default('corpus')
        .describe("rewrite sentences of the project's corpus, or the sources of its pairs"),
      size: count
        .optional()
        .describe(`how many rewrites (default: ${USUAL_SIZE} of a corpus, or all the sources)`),
      system: shortText.trim().normalize().min(1).default('Mekiki').describe('the name of the system'),
      seed,
    },
    async run({ project, report }, input) {
      const revision = pairsRevision(project)
      const given = input.from === 'sources' ? projectSources(project) : undefined
      const size = input.size ?? given?.length ?? USUAL_SIZE
      const paraphraser = projectParaphraser(project)
      const rewrites = new Map<string, Pair>()
      let [read, unchanged] = [0, 0]
      for (const { id, source, context, references } of given ?? corpusSources(project, input.seed)) {
        if (rewrites.size === size) break
        report({ stage: REWRITING, fraction: (given ? read++ : rewrites.size) / size })
        const [best] = paraphraser.paraphrase(source)
        if (!best) unchanged++
        // An id of its own, or ratings that name a pair by its id alone would become ambiguous.
        else
          rewrites.set(`${source}\0${context}`, {
            id: given ? `${input.system}:${id}` : id,
            system: input.system,
            source,
            candidate: best.text,
            context,
            references,
            extra: { confidence: best.score },
          })
      }
      if (rewrites.size === 0) {
        throw unchanged > 0
          ? new UserError(
              'no sentence has a light-verb construction that can be rewritten',
              '書き換えられる機能動詞構文を含む文がありません',
            )
          : new UserError(
              `the project has no ${given ? 'pairs' : 'corpus'} to rewrite`,
              `書き換える${given ? 'ペア' : 'コーパス'}がありません`,
            )
      }
      const unknown = unknownPairs(project, input.system, withKeys([...rewrites.values()]))
      await savePairs(project, { name: input.system }, unknown, revision, report)
      return { added: unknown.length, known: rewrites.size - unknown.length, unchanged }
    },
    command: {
      name: 'pairs rewrite',
      description: "add Mekiki's best rewrite of each sentence that has one, as one more system",
    },
  }),
}
