// The keys that a gold set takes, and what the first cards show. MEKIKI_EARLIER names an earlier build's bin/mekiki.js to compare with.
import { copyFileSync } from 'node:fs'
import { spawnSync } from 'node:child_process'
import { quantile } from '../../main/engine/metrics/resampling'
import { candidateKey, itemKey, parseItemKey } from '../../main/engine/paraphrase/items'
import { MEKIKI } from '../support/cli'
import { labelledTriples } from '../support/lvc'
import { openProject } from '../support/project'
import { serveProject } from '../support/server'
import { sharedFile } from '../support/shared-data'
import type { Bench } from './measure'

const FIRST_CARDS = 42
const BUILDS = Object.entries({ earlier: process.env.MEKIKI_EARLIER, now: MEKIKI }).filter(
  ([, entry]) => entry,
)

/**
 * The keys that a card takes, and the answers that they send. `verdictOf` gives the truth on an item, and `hasNoForm`
 * on a candidate. A card without `together` is answered as all cards were in 0.3: Y, N, U or X.
 */
function keysOnCard(item, { verdictOf, hasNoForm }) {
  const lines = item.together ?? [item]
  const answers = lines.map(({ kind, key }) => ({ kind, key, verdict: verdictOf(key) }))
  if (hasNoForm(candidateKey(parseItemKey(item.key))))
    return { keys: 1, answers: [...answers, { ...item.related.candidate, verdict: 'no-form' }] }
  const count = (wanted) => answers.filter(({ verdict }) => verdict === wanted).length
  const isOnlyFirst = answers[0].verdict === 'yes' && count('no') === lines.length - 1
  return { keys: lines.length === 1 || isOnlyFirst ? 1 : count('yes') + 2 * count('unsure') + 1, answers }
}

/** The truth of labelled triples. With `isStrict`, an arguable form is No rather than Unsure. */
function truthOf(triples, isStrict) {
  const verdicts = new Map(
    triples.flatMap((triple) => [
      ...triple.correct.map((form) => [itemKey({ ...triple, form }), 'yes']),
      ...(isStrict ? [] : triple.borderline).map((form) => [itemKey({ ...triple, form }), 'unsure']),
    ]),
  )
  const withNoForm = triples.filter(
    ({ correct, borderline }) => correct.length === 0 && (isStrict || borderline.length === 0),
  )
  const closed = new Set(withNoForm.map(candidateKey))
  return { verdictOf: (key) => verdicts.get(key) ?? 'no', hasNoForm: (key) => closed.has(key) }
}

function command(entry: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [entry, ...args, '--json'], {
    encoding: 'utf8',
  })
  if (status !== 0) throw new Error(stderr)
  return JSON.parse(stdout.split('\n')[0])
}

/** Works through a queue, and gives the seconds that each card took to be saved and replaced. */
async function walk(
  entry: string,
  project: string,
  queue: string,
  answersTo: (item, place: number) => unknown[] | undefined,
  isTimed = true,
) {
  const server = await serveProject(project, entry)
  const seconds = []
  try {
    let { item } = await server.mutate('review.open', { queue })
    for (let answers; item && (answers = answersTo(item, seconds.length));) {
      // No one answers sooner, and the next cards are made meanwhile.
      if (isTimed) await new Promise((resolve) => setTimeout(resolve, 60))
      const start = performance.now()
      ;({ item } = await server.mutate('review.answer', { queue, answers }))
      seconds.push((performance.now() - start) / 1000)
    }
  } finally {
    await server.stop()
  }
  return seconds.sort((a, b) => a - b)
}

/** A test sample of the labelled triples, drawn from their own sentences, that keeps only the forms wanted. */
async function countKeys(
  { scratch, report }: Bench,
  name: string,
  formsOf: (triple) => string[] | undefined,
  isStrict: boolean,
) {
  const triples = labelledTriples()
  const truth = truthOf(triples, isStrict)
  const wanted = new Map(triples.map((triple) => [candidateKey(triple), formsOf(triple)]))
  const text = scratch.write(
    'dev.txt',
    triples.map(({ n, c, v, example }) => `${example}\n市が${n}${c}${v}。\n`).join(''),
  )
  const drawn = scratch.path(`${name}.mekiki`)
  // The earlier build makes the project, so that both judge the same sample.
  const [[, maker]] = BUILDS
  command(maker, 'corpus', 'add', drawn, text)
  const { queue } = command(
    maker,
    'sample',
    'draw',
    drawn,
    'test',
    '--all-forms',
    '--size',
    '5000',
    '--min-count',
    '1',
  )
  const opened = openProject(drawn)
  const { database } = opened
  database.function('is_wanted', (key) => {
    const item = parseItemKey(key)
    return Number(
      wanted.has(candidateKey(item)) && (wanted.get(candidateKey(item))?.includes(item.form) ?? true),
    )
  })
  database.exec('DELETE FROM list_items WHERE item IN (SELECT id FROM items WHERE NOT is_wanted(key))')
  const items = opened.count('SELECT count(*) FROM list_items')
  opened.close()

  for (const [build, entry] of BUILDS) {
    const project = scratch.path(`${name}-${build}.mekiki`)
    copyFileSync(drawn, project)
    let keys = 0
    const seconds = await walk(
      entry,
      project,
      queue,
      (item) => {
        const pressed = keysOnCard(item, truth)
        keys += pressed.keys
        return pressed.answers
      },
      build === 'now',
    )
    const { tp, fp, fn, tn } = command(entry, 'evaluate', project, '--sample', 'test-1')
    report({
      work: `${build}: ${name}, ${items} items, answer to next card (95th percentile)`,
      mekiki: build === 'now' ? { seconds: quantile(seconds, 0.95) } : undefined,
      note: `${keys} keys on ${seconds.length} cards give ${tp + fn} yes and ${fp + tn} no`,
    })
  }
}

/** The annotator agrees with the engine. */
async function describeFirstCards({ scratch, report }: Bench, corpus: string) {
  for (const [build, entry] of BUILDS) {
    const project = scratch.path(`${corpus}-${build}.mekiki`)
    command(entry, 'corpus', 'add', project, sharedFile(`corpus/${corpus}.txt.gz`))
    const cards = []
    const seconds = await walk(entry, project, 'learn', (item, place) => {
      if (place === FIRST_CARDS) return undefined
      cards.push(item)
      return (item.together ?? [item]).map(({ kind, key, hint }) => ({
        kind,
        key,
        verdict: hint.synonymous ? 'yes' : 'no',
      }))
    })
    const alone = cards.filter(({ together }) => !together).map(({ content }) => content)
    const count = (test) => alone.filter(test).length
    const inBulk = cards.flatMap(({ together = [] }) => together).length
    report({
      work: `${build}: first ${FIRST_CARDS} cards on ${corpus}, answer to next card (95th percentile)`,
      mekiki: { seconds: quantile(seconds, 0.95) },
      note: [
        `${count(({ examples }) => !examples[0]?.rewritten)} with no rewritten sentence`,
        `${count(({ examples }) => examples[0]?.isExcerpt)} with an excerpt`,
        `${count(({ c, v, form }) => c + v + form === 'をするする')} only drop a particle`,
        `${cards.length - alone.length} confirm ${inBulk} in bulk`,
      ].join(', '),
    })
  }
}

export default async function run(bench: Bench) {
  await countKeys(bench, 'labelled forms', ({ correct, wrong }) => [...correct, ...wrong], true)
  if (bench.full) await countKeys(bench, 'all forms', () => undefined, false)
  for (const corpus of ['news-wikinews', 'chat']) await describeFirstCards(bench, corpus)
}
