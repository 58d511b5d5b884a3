import { seededRandom } from '../../main/engine/random'
import {
  attestedForms,
  candidateExamples,
  listCandidates,
  phraseExamples,
} from '../../main/features/corpus/candidates'
import { readTripleCounts } from '../../main/features/corpus/counts'
import operations from '../../main/features/corpus/operations'
import { storedSentenceCount } from '../../main/features/corpus/search'
import { corpusFunnel } from '../../main/features/corpus/sources'
import { openSource } from '../../main/formats/corpus/open-source'
import { readProject, run } from './project'

const PREDICATES = [
  '調査を行った',
  '影響を与えた',
  '指導を受けている',
  '内容を説明した',
  '点検を行い、報告された',
]

/** Distinct sentences, a line each, enough of which overflow every sample. */
export function madeUpText(count: number, seed: number) {
  const random = seededRandom(seed)
  const line = (_, index) =>
    `第${seed}地区の${index}班が${PREDICATES[Math.floor(random() * PREDICATES.length)]}。\n`
  return Array.from({ length: count }, line).join('')
}

export async function readSource(path: string, options?) {
  const source = await openSource(path, options)
  const sentences = []
  for await (const batch of source.batches) sentences.push(...batch)
  return { ...source, sentences, texts: sentences.map(({ text }) => text) }
}

export const addText = (project: string, ...files: string[]) => run(operations.add, project, { files })

/** Everything that a corpus tells its readers. */
export const corpusContents = (path: string) =>
  readProject(path, (project) => ({
    funnel: corpusFunnel(project),
    stored: storedSentenceCount(project),
    candidates: listCandidates(project).map((row) => ({ ...row, examples: candidateExamples(project, row) })),
    forms: attestedForms(project, '報告する'),
    phrases: phraseExamples(project, { verb: '説明する', form: 'する' }),
    triples: readTripleCounts(project),
  }))
