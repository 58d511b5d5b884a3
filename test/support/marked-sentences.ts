import { readFileSync } from 'node:fs'

const MARK = /\[(.*?)→(.*?)\]/

/**
 * Reads a sentence with its changes marked: 事故[の→を][調査を行った→調査した]。 Alternatives are separated by |.
 * A sentence with no mark has no rewrite.
 */
export function readMarked(marked: string) {
  const expand = (text: string): string[] => {
    const match = MARK.exec(text)
    return match ? match[2].split('|').flatMap((choice) => expand(text.replace(MARK, choice))) : [text]
  }
  return {
    text: marked.replace(new RegExp(MARK, 'g'), '$1'),
    accept: MARK.test(marked) ? expand(marked) : [],
  }
}

/** The lines of a file, without blank ones and comments. */
export const linesOf = (file: string | URL) =>
  readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('#'))
