import { spawnSync } from 'node:child_process'
import { closeSync, openSync } from 'node:fs'
import { devNull } from 'node:os'
import { getOrCreate } from '../../main/engine/collections'
import { MEKIKI } from '../support/cli'
import type { scratchFolder } from '../support/scratch'

export interface Timing {
  seconds: number
  cpuSeconds?: number
  peakMegabytes?: number
}

/** One line of the report: a timing, with its peer's where there is one, or a figure of quality. */
export interface Result {
  work: string
  mekiki?: Timing
  peer?: Timing & { name: string }
  note?: string
}

export interface Bench {
  scratch: ReturnType<typeof scratchFolder>
  /** Also run the cases that take minutes. */
  full: boolean
  report: (result: Result) => void
}

/** Times a whole command under GNU time. Its stdout goes to the file `output`. */
export function timeCommand(command: string[], output = devNull): Timing {
  const stdout = openSync(output, 'w')
  // These variables pin numpy to a slow kernel on some machines, which would flatter us.
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...env } = process.env
  const start = performance.now()
  const { status, stderr, error } = spawnSync('/usr/bin/time', ['-f', '%U %S %M', ...command], {
    stdio: ['ignore', stdout, 'pipe'],
    encoding: 'utf8',
    env,
  })
  const seconds = (performance.now() - start) / 1000
  closeSync(stdout)
  if (status !== 0) throw error ?? new Error(`${command.join(' ')} failed: ${stderr}`)
  const [user, system, kilobytes] = stderr.trim().split('\n').at(-1).split(' ').map(Number)
  return { seconds, cpuSeconds: user + system, peakMegabytes: kilobytes / 1024 }
}

/** Every command line timed so far, from which the report tells what it left out. */
export const timedCommands: string[] = []

export function timeMekiki(args: string[], output?: string) {
  timedCommands.push(`${args.join(' ')} `)
  return timeCommand([process.execPath, MEKIKI, ...args], output)
}

const python = process.env.MEKIKI_PYTHON ?? 'python3'
const foundModules = new Map<string, boolean>()

/** Times a script of test/bench/peers; undefined where one of the `modules` is missing. */
export function timePython(
  name: string,
  script: string,
  args: string[],
  output?: string,
  modules = 'sklearn, pandas, cleanlab',
) {
  if (!getOrCreate(foundModules, modules, () => spawnSync(python, ['-c', `import ${modules}`]).status === 0))
    return undefined
  return { name, ...timeCommand([python, `test/bench/peers/${script}`, ...args], output) }
}
