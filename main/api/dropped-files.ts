import { createWriteStream } from 'node:fs'
import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import type { ReadableStream } from 'node:stream/web'
import { writeAtomically } from '../formats/temporary-files'
import { homeFolder } from '../project/home'

/** A browser gives a dropped file's bytes but not its path. The copy is kept, as a corpus may be rescanned. */
export async function keepDroppedFile(name: string, body: Request['body']): Promise<string> {
  const safeName = name.replace(/[\p{Cc}\\/:*?"<>|]|^\.*$/gu, '_')
  const path = join(homeFolder('dropped', randomUUID().slice(0, 8)), safeName)
  const bytes = body ? Readable.fromWeb(body as ReadableStream) : Readable.from([])
  await writeAtomically(path, (draft) => pipeline(bytes, createWriteStream(draft)))
  return path
}
