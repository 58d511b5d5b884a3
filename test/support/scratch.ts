import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

/** A folder for one test's files. Call `remove` when done, or take `scratch()` from support/vitest. */
export function scratchFolder() {
  const root = mkdtempSync(join(tmpdir(), 'mekiki-'))
  const path = (name: string) => join(root, name)
  const write = (name: string, content: string | Uint8Array) => {
    mkdirSync(dirname(path(name)), { recursive: true })
    writeFileSync(path(name), content)
    return path(name)
  }
  return { root, path, write, remove: () => rmSync(root, { recursive: true, force: true }) }
}

export const toJsonLines = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('')
