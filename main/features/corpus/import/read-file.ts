import { createHash } from 'node:crypto'
import { batchOf, type SentenceBatch } from '../../../engine/corpus/source-counts'
import type { Localized } from '../../../engine/user-error'
import { openSource } from '../../../formats/corpus/open-source'
import {
  isNotText,
  type ListedFile,
  NOT_PLAIN_TEXT,
  type OpenSource,
  type SourceOptions,
} from '../../../formats/corpus/source'
import { describeError } from '../../../formats/describe-error'
import type { Source } from '../sources'

const OTHER_THAN_JAPANESE = /[^ぁ-ヶ一-龥ｦ-ﾟ]+/g
const NOT_JAPANESE: Localized = { en: 'it is not in Japanese', ja: '日本語のテキストではありません' }
const EMPTY: Localized = { en: 'it holds no sentences', ja: '文がありません' }

export interface FileToRead extends ListedFile {
  /** What the project and its messages call it. `path` may be a temporary copy. */
  name: string
  options: SourceOptions
  /** For a rescan: the source that this file should be. */
  expected?: Source
  /** It is to take the place of all that was read from its path before. */
  replace?: boolean
}

export type Reading =
  | { kind: 'batch'; batch: SentenceBatch; fractionRead: number }
  | { kind: 'end'; source: OpenSource; fingerprint: string; extended: Source[] }
  | { kind: 'skipped' | 'failed'; cause: Localized }

/** A folder's README and licence are not part of its corpus. */
function isJapanese({ text }: SentenceBatch): boolean {
  const start = text.slice(0, 20_000)
  return start.replace(OTHER_THAN_JAPANESE, '').length >= start.length / 20
}

/** A file's batches, and last of all how reading it ended, with those of `earlier` whose whole text it starts with. */
export async function* readFile(
  { path, name, options, isInFolder }: FileToRead,
  earlier: readonly Source[],
): AsyncGenerator<Reading> {
  const named = ({ en, ja }: Localized) => ({ en: `${name}: ${en}`, ja: `${name}: ${ja}` })
  if (isNotText(path)) return yield { kind: isInFolder ? 'skipped' : 'failed', cause: named(NOT_PLAIN_TEXT) }
  // Of the sentences, not the bytes, so that a copy in another encoding is known for one.
  const hash = createHash('sha256')
  let count = 0
  const extended: Source[] = []
  try {
    const source = await openSource(path, options)
    for await (const sentences of source.batches) {
      if (sentences.length === 0) continue
      const batch = batchOf(sentences)
      if (count === 0 && isInFolder && !isJapanese(batch))
        return yield { kind: 'skipped', cause: named(NOT_JAPANESE) }
      for (const old of earlier) {
        const end = batch.ends[old.sentences - count - 1]
        const soFar = end === undefined ? undefined : hash.copy().update(batch.text.slice(0, end), 'utf16le')
        if (soFar?.update(String(old.sentences)).digest('hex') === old.fingerprint) extended.push(old)
      }
      count += sentences.length
      hash.update(batch.text, 'utf16le')
      yield { kind: 'batch', batch, fractionRead: source.fractionRead ?? 0 }
    }
    if (count === 0 && source.rejected.length === 0) return yield { kind: 'skipped', cause: named(EMPTY) }
    yield { kind: 'end', source, extended, fingerprint: hash.update(String(count)).digest('hex') }
  } catch (error) {
    const { en, ja } = describeError(error, path)
    yield { kind: 'failed', cause: { en: en.replace(path, () => name), ja: ja.replace(path, () => name) } }
  }
}
