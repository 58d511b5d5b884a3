import { readFileSync, statSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { Readable, pipeline } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { UserError } from '../../engine/user-error'
import { describeError } from '../describe-error'

export const PIECE_BYTES = 1 << 18

export interface ByteStream extends AsyncIterable<Buffer> {
  /** What messages call the input: its path, or "stdin". */
  readonly name: string
  /** From 0 to 1; undefined for a pipe, whose size is unknown. */
  readonly fractionRead: number | undefined
}

export const inputName = (path: string) => (path === '-' ? 'stdin' : path)

/** The bytes of a file or of stdin (`-`), gunzipped if they are gzipped. It can be iterated once. */
export function openBytes(path: string): ByteStream {
  let size = 0
  let bytesRead = 0

  async function* stored(): AsyncGenerator<Buffer> {
    if (path === '-') return yield* process.stdin
    size = statSync(path).size
    // A stream takes longer to set up than a short file takes to read. A pipe has no size.
    if (size > 0 && size <= PIECE_BYTES) {
      bytesRead = size
      return yield readFileSync(path)
    }
    const file = await open(path)
    for await (const piece of file.createReadStream({ highWaterMark: PIECE_BYTES })) {
      bytesRead += (piece as Buffer).length
      yield piece
    }
  }

  return {
    name: inputName(path),
    get fractionRead() {
      return size > 0 ? Math.min(1, bytesRead / size) : undefined
    },
    async *[Symbol.asyncIterator]() {
      try {
        yield* gunzipped(stored())
      } catch (error) {
        throw readFault(error, inputName(path))
      }
    },
  }
}

async function* gunzipped(pieces: AsyncGenerator<Buffer>): AsyncGenerator<Buffer> {
  const first = await pieces.next()
  if (first.done) return
  const all = (async function* () {
    yield first.value
    yield* pieces
  })()
  try {
    if (first.value[0] !== 0x1f || first.value[1] !== 0x8b) return yield* all
    const source = Readable.from(all, { objectMode: false })
    // The pipeline passes any error on to its last stream, where the iteration meets it.
    yield* pipeline(source, createGunzip({ chunkSize: PIECE_BYTES }), () => {})
  } finally {
    await pieces.return(undefined)
  }
}

function readFault(error: unknown, name: string): UserError {
  if (String((error as NodeJS.ErrnoException).code).startsWith('Z_')) {
    return new UserError(
      'the gzip data is damaged or cut short',
      'gzip データが壊れているか、途中で切れています',
    ).at(name)
  }
  const { en, ja } = describeError(error, name)
  return new UserError(en, ja)
}
