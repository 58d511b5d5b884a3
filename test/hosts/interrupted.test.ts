// How the command line ends when it is interrupted, or cannot write.
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readdirSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { MEKIKI } from '../support/cli'
import { openProject } from '../support/project'
import { scratch } from '../support/vitest'

/** Starts Node as a terminal does, in a process group of its own, and with a temporary folder to watch. */
function startNode(args: string[], temporary: string) {
  mkdirSync(temporary)
  const env = { ...process.env, TMPDIR: temporary, TSX_DISABLE_CACHE: '1' }
  const child = spawn(process.execPath, args, { env, detached: true })
  onTestFinished(() => void child.kill('SIGKILL'))
  const closed = once(child, 'close')
  return {
    child,
    endBy: async (signal: NodeJS.Signals) => {
      process.kill(-child.pid!, signal)
      expect(await closed).toEqual([null, signal])
    },
  }
}

test.each(['SIGINT', 'SIGTERM', 'SIGKILL'] as const)(
  '%s ends endless synchronous work, and leaves no draft',
  async (signal) => {
    const folder = scratch()
    const script = `
      import { writeFileSync } from 'node:fs'
      import { draftOf, removeTemporariesAtExit } from './main/formats/temporary-files.ts'
      removeTemporariesAtExit()
      for (const path of process.argv.slice(1)) writeFileSync(draftOf(path).path, 'half')
      console.log('working')
      for (;;);`
    const outputs = [folder.path('回答.csv'), folder.path('model.json')]
    const args = ['--import', 'tsx', '--input-type=module', '-e', script, ...outputs]
    const { child, endBy } = startNode(args, folder.path('tmp'))
    await once(child.stdout, 'data')
    expect(readdirSync(folder.root)).toHaveLength(3)
    await endBy(signal)
    expect(readdirSync(folder.root)).toEqual(['tmp'])
  },
)

test('Ctrl+C during a merge leaves no copy of the project', async () => {
  const folder = scratch()
  const [ours, theirs] = ['ours', 'theirs'].map((name) =>
    openProject(folder.path(`${name}.mekiki`), { create: true }),
  )
  theirs.close()
  // The merge waits for this lock, holding its copy.
  ours.database.exec('BEGIN IMMEDIATE')
  onTestFinished(() => ours.close())
  const temporaries = () => readdirSync(folder.path('tmp'), { recursive: true })
  const { endBy } = startNode([MEKIKI, 'merge', ours.path, theirs.path], folder.path('tmp'))
  await vi.waitUntil(() => temporaries().length > 1, { timeout: 30_000, interval: 5 })
  await endBy('SIGINT')
  expect(temporaries()).toEqual([])
})

// A limit on the size of files stands in for a disk that fills after the first kilobyte.
test.each([
  { lines: 20, words: 'tokenize - > out.tsv', file: 'standard output' },
  { lines: 20_000, words: 'tokenize - > out.tsv', file: 'standard output' },
  {
    lines: 200,
    words: 'ratio t.csv --label class --positive 1 --score t.csv --output out.csv',
    file: 'out.csv',
  },
])('running out of room in `$words` with $lines lines is one line', ({ lines, words, file }) => {
  const folder = scratch()
  const rows = Array.from({ length: lines }, (_, row) => `${row % 7},${row % 2}\n`)
  folder.write('t.csv', `size,class\n${rows.join('')}`)
  const script = `ulimit -f 1; exec "$0" "$1" ${words}`
  const input = '資料の確認を行った。\n'.repeat(lines)
  const { status, stderr } = spawnSync('sh', ['-c', script, process.execPath, MEKIKI], {
    cwd: folder.root,
    input,
    encoding: 'utf8',
  })
  expect([status, stderr]).toEqual([1, `mekiki: ${file}: the file is larger than the system allows\n`])
  expect(readdirSync(folder.root).filter((name) => name !== 'out.tsv')).toEqual(['t.csv'])
})
