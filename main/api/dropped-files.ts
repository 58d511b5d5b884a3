import { createWriteStream } from 'node:fs'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import type { ReadableStream } from 'node:stream/web'
import { removePath, writeAtomically } from '../formats/temporary-files'
import { homeFolder } from '../project/home'

/**
 * A browser gives a dropped file's bytes but not its path. The copy is kept, as a corpus may be rescanned,
 * and under the same path each time, so that an edited file is known for a new version of the old one.
 */
export async function keepDroppedFile(name: string, body: Request['body']): Promise<string> {
  const safeName = name.replace(/[\p{Cc}\\/:*?"<>|]|^\.*$/gu, '_')
  const path = join(homeFolder('dropped'), safeName)
  const bytes = body ? Readable.fromWeb(body as ReadableStream) : Readable.from([])
  removePath(path)
  await writeAtomically(path, (draft) => pipeline(bytes, createWriteStream(draft)))
  return path
}
