// Results that are slow to derive, kept in the project so that each window and command need not derive them again.

import manifest from '../../package.json' with { type: 'json' }
import type { Project } from './project'

const PREFIX = 'remembered '
/** Anything quicker is not worth a write. */
const SLOW_MS = 300

/**
 * `basis` names all that the value depends on, the same way in every process. The value has to survive JSON.
 * `isLarge` tells where it would be slow in a new process, though this one may have had its makings at hand.
 */
export function remembered<Value>(
  project: Project,
  name: string,
  basis: string,
  make: () => Value,
  isLarge?: (value: Value) => boolean,
): Value {
  const madeFrom = `${manifest.version} ${basis}`
  const saved = project.setting<{ madeFrom: string; value: Value }>(PREFIX + name)
  if (saved?.madeFrom === madeFrom) return saved.value
  const start = performance.now()
  const value = make()
  if (isLarge?.(value) ?? performance.now() - start > SLOW_MS)
    project.trySetting(PREFIX + name, { madeFrom, value })
  return value
}

/** They may hold traces of data that is being removed. */
export const forgetRemembered = (project: Project) =>
  project.run("DELETE FROM settings WHERE name GLOB ? || '*'", PREFIX)
