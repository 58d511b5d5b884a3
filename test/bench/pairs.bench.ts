// Importing pairs and their ratings, and rating them in the window.
import { appendFileSync, readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { range } from '../../main/engine/collections'
import { toJsonLines } from '../support/scratch'
import { sharedFile } from '../support/shared-data'
import { type Bench, timeMekiki } from './measure'
import { timeKeys, timeWindow } from './page-timing'

const BLOCK = 10_000

function writeRows(path: string, count: number, rowOf) {
  for (let from = 0; from < count; from += BLOCK)
    appendFileSync(path, toJsonLines(range(Math.min(BLOCK, count - from)).map((at) => rowOf(from + at))))
  return path
}

export default async function (bench: Bench) {
  const { scratch, report } = bench
  const real = String(gunzipSync(readFileSync(sharedFile('pairs/jades.jsonl.gz'))))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const questions = scratch.path('questions.yaml')

  report({
    work: 'questions template',
    mekiki: timeMekiki(['questions', 'template', 'meaning-fluency'], questions),
  })
  for (const count of [600, 1_000_000]) {
    const project = scratch.path(`${count}.mekiki`)
    const time = (command: string, ...rest: string[]) =>
      report({
        work: `${command}, ${count} pairs`,
        mekiki: timeMekiki([...command.split(' '), project, ...rest]),
      })
    const pairs = writeRows(scratch.path(`${count}.jsonl`), count, (id) => {
      const source = Math.floor(id / 4)
      const { source: text, reference } = real[source % real.length]
      return {
        id,
        system: `system ${id % 4}`,
        source: `${text}${source}`,
        candidate: `${real[source % real.length].candidate}${id}`,
        reference,
      }
    })
    time('pairs add', pairs)
    time('questions set', questions)
    time(
      'pairs answer',
      writeRows(scratch.path(`${count}-ratings.jsonl`), count, (id) => ({
        id,
        question: 'meaning',
        answer: 1 + (id % 3),
        annotator: 'A',
      })),
    )
    time('pairs status')
    time('questions list')
    await timeWindow(bench, project, async function* (page) {
      await page.evaluate("location.hash = 'rate'")
      await page.locator('[data-item]').waitFor()
      yield { work: `key to next question, ${count} pairs`, ...(await timeKeys(page, '3142')) }
    })
  }
}
