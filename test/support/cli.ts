import { spawnSync } from 'node:child_process'
import { resolve } from 'node:path'

export const MEKIKI = resolve('bin/mekiki.js')

/** Runs the built command line. */
export function mekiki(args: string[], input?: string | Uint8Array) {
  return spawnSync(process.execPath, [MEKIKI, ...args], { input, encoding: 'utf8', maxBuffer: 2 ** 30 })
}

/** Runs a command that must succeed, with `--json`, and parses each line it prints. */
export function mekikiJson(args: string[], input?: string | Uint8Array) {
  const { status, stdout, stderr } = mekiki([...args, '--json'], input)
  if (status !== 0) throw new Error(`mekiki ${args.join(' ')} exited with ${status}: ${stderr}`)
  return stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))
}
