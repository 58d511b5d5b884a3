import { on } from 'node:events'
import { Worker } from 'node:worker_threads'
import { inflateSync } from 'node:zlib'
import type { DocumentLine } from '../../../engine/text/running-text'
import { UserError } from '../../../engine/user-error'
import { packageFile } from '../../package-files'
import { listSome } from '../../table/columns'
import { announce, type PassedOver } from '../../table/table'
import type { Page } from './pdf-lines'
import { joinPages } from './pdf-paragraphs'
import type { PdfMessage } from './pdf.worker'

const MAX_STREAM_MEGABYTES = 100
const MAX_PAGE_SECONDS = 60
const IDLE_MILLISECONDS = 5000
/** What a font with no table of its characters gives: control codes, private use, and stray Latin-1. */
const UNMAPPED = /[\p{Cc}\p{Co}\ufffd\u00a1-\u00ff]/gu

const locked = () =>
  new UserError(
    'this PDF is encrypted with a password; save a copy without one',
    'この PDF はパスワードで暗号化されています。パスワードなしで保存し直してください',
  )
const damaged = () => new UserError('this is not a PDF, or it is damaged', 'PDF ではないか、壊れています')
const noText = () =>
  new UserError(
    'this PDF holds no text that can be read: it is scanned, or its fonts do not name their characters; run OCR on it first',
    'この PDF には読み取れるテキストがありません。スキャン画像か、フォントに文字の情報がありません。先に OCR をかけてください',
  )
const tooLarge = () =>
  new UserError(
    `a part of this PDF unpacks to more than the limit of ${MAX_STREAM_MEGABYTES} MB`,
    `この PDF には、展開すると上限の ${MAX_STREAM_MEGABYTES} MB を超える部分があります`,
  )
const tooSlow = (page: number) =>
  new UserError(
    `page ${page} takes longer to read than the limit of ${MAX_PAGE_SECONDS} seconds`,
    `${page} ページ目の読み取りが上限の ${MAX_PAGE_SECONDS} 秒を超えました`,
  )

/** PDF.js would unpack a stream of any size. Images are never unpacked, and deflate packs at most 1,032 to one. */
function checkStreams(pdf: Buffer): void {
  const maxOutputLength = MAX_STREAM_MEGABYTES * 2 ** 20
  for (let at = pdf.indexOf('stream'); at >= 0;) {
    const end = pdf.indexOf('endstream', at + 6)
    if (end < 0) return
    const dictionary = pdf
      .toString('latin1', Math.max(0, at - 1000), at)
      .split(' obj')
      .at(-1)!
    try {
      if ((end - at) * 1032 > maxOutputLength && !/\/Subtype\s*\/Image/.test(dictionary))
        inflateSync(pdf.subarray(pdf.indexOf('\n', at) + 1, end), { maxOutputLength })
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge()
    }
    at = pdf.indexOf('stream', end + 9)
  }
}

/** Kept for the next file of a folder, as starting a thread takes longer than reading most files. */
let idle: { thread: Worker; timer: NodeJS.Timeout } | undefined

function takeThread(): Worker {
  const thread = idle?.thread ?? new Worker(packageFile('out/main/pdf.worker.js'))
  clearTimeout(idle?.timer)
  idle = undefined
  thread.ref()
  return thread
}

function releaseThread(thread: Worker): void {
  if (idle) return void thread.terminate()
  thread.unref()
  idle = { thread, timer: setTimeout(() => void takeThread().terminate(), IDLE_MILLISECONDS).unref() }
}

async function readPages(pdf: Buffer): Promise<Page[]> {
  const thread = takeThread()
  const pages: Page[] = []
  const stalled = new AbortController()
  const timer = setTimeout(() => stalled.abort(), MAX_PAGE_SECONDS * 1000)
  thread.postMessage(pdf)
  try {
    for await (const [message] of on(thread, 'message', { signal: stalled.signal }) as AsyncIterable<
      [PdfMessage]
    >) {
      if ('failure' in message) throw message.failure === 'PasswordException' ? locked() : damaged()
      if ('done' in message) break
      pages.push(message.page)
      timer.refresh()
    }
  } catch (error) {
    await thread.terminate()
    throw stalled.signal.aborted ? tooSlow(pages.length + 1) : error
  } finally {
    clearTimeout(timer)
  }
  releaseThread(thread)
  return pages
}

function isReadable({ lines }: Page): boolean {
  const text = lines.map((line) => line.text).join('')
  return /\p{L}/u.test(text) && text.replace(UNMAPPED, '').length > 0.8 * text.length
}

/** A PDF's sentences are numbered by their page. */
export async function linesOfPdf(
  pdf: Buffer,
  file: string,
  passedOver: PassedOver[],
): Promise<DocumentLine[]> {
  checkStreams(pdf)
  const pages = (await readPages(pdf)).map((page) => (isReadable(page) ? page : { ...page, lines: [] }))
  const unread = pages.flatMap(({ lines }, index) => (lines.length === 0 ? String(index + 1) : []))
  if (unread.length === pages.length) throw noText()
  if (unread.length > 0) {
    passedOver.push({
      cause: {
        en: `pages with no text to read, which may be blank or scanned: ${listSome(unread)}`,
        ja: `読み取れるテキストのないページ（白紙かスキャン画像）: ${listSome(unread)}`,
      },
    })
    announce(file, passedOver)
  }
  return joinPages(pages)
}
