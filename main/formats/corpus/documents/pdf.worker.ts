// PDF.js has a thread to itself: it replaces built-in functions with slower ones, and a damaged file can hold it for ever.
import { readFile } from 'node:fs/promises'
import { parentPort } from 'node:worker_threads'
import { packageFile } from '../../package-files'
import { type Page, pageOf } from './pdf-lines'

/** Each page in turn, then `done`; or the name of the error that stopped it. */
export type PdfMessage = { page: Page } | { done: true } | { failure: string }

// Nothing is drawn, so PDF.js needs no canvas, and its warnings about that are of no use.
console.warn = () => {}
Object.assign(globalThis, { DOMMatrix: Object })
// @ts-expect-error It has no types. Loading it makes PDF.js parse on this thread.
await import('pdfjs-dist/legacy/build/pdf.worker.mjs')
const { getDocument } = await import('pdfjs-dist/legacy/build/pdf.mjs')

class ShippedCMaps {
  async fetch({ filename }: { filename: string }) {
    return new Uint8Array(await readFile(packageFile(`out/resources/cmaps/${filename}`)))
  }
}

const send = (message: PdfMessage) => parentPort!.postMessage(message)

async function read(data: Uint8Array): Promise<PdfMessage> {
  const task = getDocument({
    data,
    BinaryDataFactory: ShippedCMaps,
    useWorkerFetch: false,
    useSystemFonts: true,
    disableFontFace: true,
    isEvalSupported: false,
    verbosity: 0,
  })
  try {
    const document = await task.promise
    for (let number = 1; number <= document.numPages; number++) {
      const page = await document.getPage(number)
      const { items } = await page.getTextContent()
      send({
        page: pageOf(
          items.filter((item) => 'str' in item),
          page.view,
        ),
      })
      page.cleanup()
    }
    return { done: true }
  } catch (error) {
    return { failure: (error as Error).name }
  } finally {
    await task.destroy()
  }
}

parentPort!.on('message', (data: Uint8Array) => void read(data).then(send))
