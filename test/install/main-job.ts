import { execFileSync } from 'node:child_process'
import { expect } from 'vitest'
import { toJsonLines } from '../support/scratch'
import { serveProject } from '../support/server'

/** Imports text, judges and reads the metrics with the given entry script, from a folder of its own. */
export async function expectMainJobToWork(entry: string, folder) {
  const run = (args: string[], input?: string) =>
    JSON.parse(
      execFileSync(process.execPath, [entry, ...args, '--json'], {
        cwd: folder.root,
        input,
        encoding: 'utf8',
      }),
    )
  const project = folder.path('installed.mekiki')
  const sentence = '円安が物価に影響を与えた。'
  expect(run(['corpus', 'add', project, folder.write('text.txt', sentence)])).toMatchObject({
    sentences: 1,
    candidates: 1,
  })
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
