import { onTestFinished } from 'vitest'
import { scratchFolder } from './scratch'

/** A scratch folder that goes when the running test ends. */
export function scratch() {
  const folder = scratchFolder()
  onTestFinished(folder.remove)
  return folder
}
