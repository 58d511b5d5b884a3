import { readdirSync, statSync } from 'node:fs'
import { dirname, join, resolve, sep } from 'node:path'

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory()
  } catch {
    // A dangling link, or an entry we may not look at.
    return false
  }
}

/** What the browser's file dialog shows of a folder: its visible entries, folders first. */
export function listFolder(typed: string) {
  const path = resolve(typed)
  const entries = readdirSync(path)
    .filter((name) => !name.startsWith('.'))
    .map((name) => ({ name, path: join(path, name), isFolder: isFolder(join(path, name)) }))
    .sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || a.name.localeCompare(b.name, 'ja'))
  return { path, parent: dirname(path), separator: sep, entries }
}
