import { execFileSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { expect } from 'vitest'
import { range } from '../../main/engine/collections'
import { DOCUMENT_WRITERS } from '../support/documents'
import { toJsonLines } from '../support/scratch'
import { serveProject } from '../support/server'

/** Runs a command of the given entry script in a folder of its own, and gives the rows that it prints. */
const commandsOf = (entry: string, folder) => (args: string[], input?: string) =>
  execFileSync(process.execPath, [entry, ...args, '--json'], { cwd: folder.root, input, encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

function expectPublished(run, project: string, folder) {
  const report = folder.path(`${project}-report`)
  run(['publish', project, report])
  expect(readdirSync(`${report}/charts`).some((name) => name.endsWith('.png'))).toBe(true)
}

function ratePairs(run, folder) {
  const pairs = range(12).map((at) => ({
    id: `${at}`,
    source: `第${at >> 1}班は橋の点検を行った。`,
    candidate: at % 2 ? `第${at >> 1}班は橋を点検した。` : '猫が走る。',
    reference: `第${at >> 1}班は橋を点検した。`,
    system: at % 2 ? 'good' : 'poor',
  }))
  const file = folder.write('pairs.jsonl', toJsonLines(pairs))
  const answers = pairs.map(({ id }, at) => ({ id, answer: at % 2 ? 'yes' : 'no', annotator: 'A' }))
  run(['pairs', 'add', 'pairs.mekiki', file])
  expect(run(['assign', 'pairs.mekiki', 'B', '--queue', 'pairs'])).toMatchObject([{ items: 12 }])
  run(['pairs', 'answer', 'pairs.mekiki', folder.write('ratings.jsonl', toJsonLines(answers))])
  expect(run(['pairs', 'results', 'pairs.mekiki'])[0]).toMatchObject({ system: 'good', mean: 1 })
  expect(run(['pairs', 'metrics', 'pairs.mekiki'])).toContainEqual(expect.objectContaining({ chrf: 100 }))
  const [poor, good] = run(['pairs', 'score', file])
  expect(good.score).toBeGreaterThan(poor.score)
  expectPublished(run, 'pairs.mekiki', folder)
}

function auditLabels(run, folder) {
  const foods = 'パン 米 魚 肉 茶 酒 餅 卵 桃 梨 芋 栗 海老 豆腐 蕎麦'.split(' ')
  const instances = foods.flatMap((food) => [
    { id: `${food}+`, text: `${food}はとても美味しい`, label: food === '栗' ? 'bad' : 'good' },
    { id: `${food}-`, text: `${food}はひどく不味かった`, label: 'bad' },
  ])
  const file = folder.write('labelled.jsonl', toJsonLines(instances))
  expect(run(['suspects', file]).toSorted((a, b) => b.score - a.score)[0].id).toBe('栗+')
  run(['instances', 'add', 'labels.mekiki', file])
  run(['instances', 'analyse', 'labels.mekiki'])
  expect(run(['instances', 'evaluate', 'labels.mekiki'])).toMatchObject([{ scored: 30 }])
  expectPublished(run, 'labels.mekiki', folder)
}

function rankRows(run, folder) {
  const rows = range(40).map((at) => `${at % 2 ? 'red' : 'blue'},${at % 5},${at % 2 ? 'yes' : 'no'}`)
  const table = folder.write('table.csv', `colour,size,class\n${rows.join('\n')}\n`)
  const [blue, red] = run(['ratio', table, '--label', 'class', '--positive', 'yes', '--score', table])
  expect(red.log_ratio).toBeGreaterThan(blue.log_ratio)
}

/** Does each job with the given entry script, outside the checkout. */
export async function expectEachJobToWork(entry: string, folder) {
  for (const job of [ratePairs, auditLabels, rankRows]) job(commandsOf(entry, folder), folder)
  await judgeParaphrases(entry, folder)
}

async function judgeParaphrases(entry: string, folder) {
  const run = (args: string[], input?: string) => commandsOf(entry, folder)(args, input)[0]
  const project = folder.path('installed.mekiki')
  const sentence = '円安が物価に影響を与えた。'
  expect(run(['corpus', 'add', project, folder.write('text.txt', sentence)])).toMatchObject({
    sentences: 1,
    candidates: 1,
  })
  // Each format loads a library of its own, and this PDF cannot be read without the CMaps.
  for (const [name, write] of Object.entries(DOCUMENT_WRITERS)) {
    const added = run(['corpus', 'add', folder.path(`${name}.mekiki`), folder.write(name, write([sentence]))])
    expect({ name, ...added }).toMatchObject({ name, sentences: 1, candidates: 1 })
  }
  expect(run(['paraphrase', '-'], sentence).rewrites[0].text).toBe('円安が物価に影響した。')
  // Long enough to start a pool of threads.
  const lines = folder.write('long.txt', `${sentence}\n`.repeat(100_000))
  const tokens = execFileSync(process.execPath, [entry, 'tokenize', lines], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  })
  expect(tokens.match(/物価/g).length).toBeGreaterThanOrEqual(100_000)
  const english = toJsonLines([
    { id: '1', text: 'the river bank was muddy', label: 'nature' },
    { id: '2', text: 'the loan was repaid', label: 'money' },
  ])
  const target = folder.write('target.jsonl', toJsonLines([{ id: '3', text: 'a muddy river' }]))
  expect(run(['predict', '--source', folder.write('source.jsonl', english), '--target', target]).label).toBe(
    'nature',
  )

  const server = await serveProject(project, entry)
  try {
    expect(await (await fetch(server.url)).text()).toContain('<title>Mekiki</title>')
    const { item } = await server.mutate('review.open', { queue: 'learn' })
    await server.mutate('review.answer', {
      queue: 'learn',
      answers: [{ kind: item.kind, key: item.key, verdict: 'yes' }],
    })
    expect(await server.query('lightVerbs.evaluation.scores', {})).toMatchObject({ items: 1 })
    const exporting = await server.mutate('answers.export', {
      file: folder.path('out.xlsx'),
      kinds: ['paraphrase'],
    })
    expect(await server.outcomeOf(exporting)).toMatchObject({ state: 'done', output: { exported: 1 } })
  } finally {
    await server.stop()
  }
}
