import { appendFileSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { isLightVerb, scorePatterns } from '../../main/engine/corpus/discovery'
import { seededRandom } from '../../main/engine/random'
import { candidateExamples, selectCandidates } from '../../main/features/corpus/candidates'
import { readTripleCounts } from '../../main/features/corpus/counts'
import { corpusOverview } from '../../main/features/corpus/overview'
import { searchSentences } from '../../main/features/corpus/search'
import { shippedLexicon } from '../../main/formats/shipped-lexicon'
import { mekikiJson } from '../support/cli'
import { readProject } from '../support/project'
import { sharedFile } from '../support/shared-data'
import { corpusLines } from './corpus-lines'
import { type Bench, timeMekiki } from './measure'
import { timeMecab } from './mecab'

const PAPER_SENTENCES = 16_600_000
/** Set it to try the stand-in at a fraction of the paper's size. */
const STAND_IN_SENTENCES = Number(process.env.MEKIKI_STAND_IN ?? PAPER_SENTENCES)

/**
 * Real sentences in which each kanji word before a particle is, half the time, swapped for another from the
 * corpus. So sentences do not repeat, and new triples keep coming at least as fast as in real text.
 */
function writeStandIn(path: string, lines: string[], count: number) {
  const NOUN = /(?<![一-龥])[一-龥]{2,3}(?=[がをにでと])/g
  const nouns = lines.flatMap((line, index) => (index % 4 === 0 ? (line.match(NOUN) ?? []) : []))
  const random = seededRandom(1)
  const pick = (items) => items[Math.floor(random() * items.length)]
  const sentence = () => `${pick(lines).replace(NOUN, (noun) => (random() < 0.5 ? pick(nouns) : noun))}\n`
  writeFileSync(path, '')
  for (let left = count; left > 0; left -= 50_000) {
    appendFileSync(path, Array.from({ length: Math.min(left, 50_000) }, sentence).join(''))
  }
}

function timeQueries(path: string, size: string, report: Bench['report']) {
  return readProject(path, (project) => {
    const page = (query) => selectCandidates(project, { ...query, limit: 50 })
    const queries = {
      'open the Corpus screen': () => [corpusOverview(project), page({})],
      'sort the candidates by noun': () => page({ sort: 'noun' }),
      'search the candidates': () => page({ search: '影響' }),
      'open a concordance': () => candidateExamples(project, page({}).rows[0]),
      'search the sentences for 影響': () => searchSentences(project, '影響', { limit: 50 }),
      'search the sentences for の': () => searchSentences(project, 'の', { limit: 50 }),
    }
    for (const [work, query] of Object.entries(queries)) {
      const start = performance.now()
      query()
      report({ work: `${work}, ${size}`, mekiki: { seconds: (performance.now() - start) / 1000 } })
    }
  })
}

function timeSourceCommands(project: string, size: string, report: Bench['report']) {
  const time = (name: string, ...rest: string[]) =>
    report({ work: `corpus ${name}, ${size}`, mekiki: timeMekiki(['corpus', name, project, ...rest]) })
  time('list')
  time('examples', '影響', 'を', '与える')
  time('search', '影響')
  time('rescan', '--all')
  time('remove', String(mekikiJson(['corpus', 'list', project])[0].id))
}

/** How well the score, which ignores a pattern's own listing, ranks the listed light verbs first. */
function discoveryQuality(path: string) {
  return readProject(path, (project) => {
    const ranked = scorePatterns(readTripleCounts(project), shippedLexicon())
    const places = ranked.flatMap((id, place) => (isLightVerb(shippedLexicon(), id) ? place + 1 : []))
    const precision = places.reduce((total, place, found) => total + (found + 1) / place, 0) / places.length
    return `average precision ${precision.toFixed(2)} for the ${places.length} listed light verbs among ${ranked.length} patterns`
  })
}

export default async ({ scratch, full, report }: Bench) => {
  const add = async (name: string, input: string, text?: string) => {
    const [project, output] = [scratch.path(`${name}.mekiki`), scratch.path('added.json')]
    const mekiki = timeMekiki(['corpus', 'add', project, input, '--json'], output)
    const { sentences, candidates } = JSON.parse(readFileSync(output, 'utf8'))
    const triples: number = await readProject(project, (open) => readTripleCounts(open).size)
    const note = `${candidates} candidates, ${triples} distinct triples, ${(statSync(project).size / 1e6).toFixed(0)} MB project`
    report({ work: `corpus add, ${sentences} sentences`, mekiki, peer: text && timeMecab(text), note })
    return project
  }
  const folder = sharedFile('corpus')
  const lines = corpusLines()

  const small = await add(
    'small',
    sharedFile('raw/gyosei-tetsuzuki-ho.txt'),
    sharedFile('raw/gyosei-tetsuzuki-ho.txt'),
  )
  const half = scratch.write('half.txt', `${corpusLines(2).join('\n')}\n`)
  await add('half', half, half)
  const project = await add('corpus', folder, scratch.write('corpus.txt', `${lines.join('\n')}\n`))
  report({ work: 'corpus add, the same files again', mekiki: timeMekiki(['corpus', 'add', project, folder]) })
  const discover = timeMekiki(['corpus', 'discover', project])
  report({ work: 'corpus discover', mekiki: discover, note: await discoveryQuality(project) })
  await timeQueries(project, 'the public corpus', report)
  timeSourceCommands(small, 'one short file', report)
  timeSourceCommands(project, 'the public corpus', report)
  if (!full) return

  for (const count of [STAND_IN_SENTENCES / 4, STAND_IN_SENTENCES]) {
    writeStandIn(scratch.path('stand-in.txt'), lines, count)
    await timeQueries(
      await add(`stand-in-${count}`, scratch.path('stand-in.txt')),
      `${count} sentences`,
      report,
    )
  }
}
