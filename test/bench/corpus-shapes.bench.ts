// The same sentences in each awkward shape and each format, beside a file with one on each line.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { range } from '../../main/engine/collections'
import { DOCUMENT_WRITERS, UNTIDY_WRITERS } from '../support/documents'
import { corpusLines } from './corpus-lines'
import { type Bench, timeMekiki } from './measure'

const USUAL_SENTENCES = 20_000
const SENTENCES_A_PARAGRAPH = 3
/** Set it to a pattern to time only some shapes. */
const WANTED = new RegExp(process.env.MEKIKI_SHAPES ?? '')

const groupsOf = (lines: string[], size: number) =>
  range(Math.ceil(lines.length / size)).map((at) => lines.slice(at * size, (at + 1) * size))
const paragraphsOf = (lines: string[]) =>
  groupsOf(lines, SENTENCES_A_PARAGRAPH).map((group) => group.join(''))

type Files = [name: string, content: string | Buffer][]

const manyFiles =
  (name: string, size: number, write) =>
  (lines: string[]): Files =>
    groupsOf(lines, size).map((group, at) => [`${at}-${name}`, write(paragraphsOf(group))])

const SHAPES: Record<string, (lines: string[]) => Files> = {
  'a sentence on each line': (lines) => [['a.txt', lines.join('\n')]],
  'one huge line': (lines) => [['a.txt', lines.join('')]],
  'one huge line with no 。': (lines) => [['a.txt', lines.join('').replaceAll('。', '')]],
  '100 sentences repeated': (lines) => [['a.txt', lines.map((_, at) => lines[at % 100]).join('\n')]],
  'text files of 10 sentences': manyFiles('a.txt', 10, (all) => all.join('\n')),
  'copies of one text file of 100': (lines) =>
    groupsOf(lines, 100).map((_, at) => [`${at}.txt`, lines.slice(0, 100).join('\n')]),
  'web pages of 100 sentences': manyFiles('a.html', 100, DOCUMENT_WRITERS['a.html']),
  'PDFs of 100 sentences': manyFiles('a.pdf', 100, DOCUMENT_WRITERS['a.pdf']),
  ...Object.fromEntries(
    Object.entries({ ...DOCUMENT_WRITERS, ...UNTIDY_WRITERS }).map(([name, write]) => [
      name,
      (lines): Files => [[name, write(paragraphsOf(lines))]],
    ]),
  ),
}

export default ({ scratch, full, report }: Bench) => {
  const prose = corpusLines().filter((line) => line.endsWith('。'))
  for (const size of full ? [USUAL_SENTENCES, 10 * USUAL_SENTENCES] : [USUAL_SENTENCES]) {
    const lines = range(size).map((at) => prose[Math.floor((at * prose.length) / size)])
    for (const [shape, filesOf] of Object.entries(SHAPES).filter(([name]) => WANTED.test(name))) {
      const [work, output] = [scratch.path('work'), scratch.path('added.json')]
      const folder = join(work, 'texts')
      mkdirSync(folder, { recursive: true })
      for (const [name, content] of filesOf(lines)) writeFileSync(join(folder, name), content)
      const mekiki = timeMekiki(['corpus', 'add', join(work, 'a.mekiki'), folder, '--json'], output)
      const { files, sentences, hits } = JSON.parse(readFileSync(output, 'utf8'))
      const note = `${files} files added, ${sentences} sentences, ${hits} occurrences of candidates`
      report({ work: `corpus add, ${size} sentences: ${shape}`, mekiki, note })
      rmSync(work, { recursive: true })
    }
  }
}
