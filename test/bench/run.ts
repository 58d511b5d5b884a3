// npm run bench [-- NAME… --full]: runs each NAME.bench.ts beside this file and prints a Markdown table.
import { readdirSync } from 'node:fs'
import { cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { mekiki as runMekiki } from '../support/cli'
import { scratchFolder } from '../support/scratch'
import { hasSharedData } from '../support/shared-data'
import { type Result, timedCommands, type Timing } from './measure'

const { values, positionals } = parseArgs({ options: { full: { type: 'boolean' } }, allowPositionals: true })
if (!hasSharedData) {
  console.error('The benchmarks need the public data sets; see docs/figures.md.')
  process.exit(1)
}

function timingText({ seconds, cpuSeconds, peakMegabytes }: Timing) {
  const time = seconds < 1 ? `${(seconds * 1000).toFixed(0)} ms` : `${seconds.toFixed(1)} s`
  const cpu = cpuSeconds && `${cpuSeconds.toFixed(1)} s CPU`
  return [time, cpu, peakMegabytes && `${peakMegabytes.toFixed(0)} MB`].filter(Boolean).join(', ')
}

function report({ work, mekiki, peer, note }: Result) {
  const ratio = mekiki && peer && `${(peer.seconds / mekiki.seconds).toFixed(1)}x`
  const cells = [work, mekiki && timingText(mekiki), peer && `${peer.name}: ${timingText(peer)}`, ratio, note]
  console.log(`| ${cells.map((cell) => cell ?? '').join(' | ')} |`)
}

/** The commands under `words`, as the help lists them. */
function commandsOf(words: string[]): string[] {
  const listed = runMekiki([...words, '--help']).stdout.split('Commands:')[1]
  if (listed === undefined) return [words.join(' ')]
  const names = [...listed.matchAll(/^ {2}([a-z-]+)/gm)].map(([, name]) => name)
  return names.filter((name) => name !== 'help').flatMap((name) => commandsOf([...words, name]))
}

const available = readdirSync('test/bench').flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? [])
console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}\n`)
console.log('| work | Mekiki | peer | ratio | note |\n| --- | --- | --- | --- | --- |')
for (const name of positionals.length > 0 ? positionals : available) {
  const scratch = scratchFolder()
  process.env.MEKIKI_HOME = scratch.path('home')
  try {
    const { default: bench } = await import(`./${name}.bench.ts`)
    await bench({ scratch, full: values.full ?? false, report })
  } finally {
    scratch.remove()
  }
}

if (positionals.length === 0) {
  // These two run until they are closed; the workbench benchmark times their start and their screens.
  const timed = [...timedCommands, 'open ', 'serve ']
  const untimed = commandsOf([]).filter((name) => !timed.some((line) => line.startsWith(`${name} `)))
  console.log(`\nCommands not timed: ${untimed.join(', ') || 'none'}`)
}
