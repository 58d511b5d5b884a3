import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs'
import { heaviestBy } from '../engine/text/attachment'
import { Dictionary } from '../engine/text/dictionary'
import { Parser } from '../engine/text/parser'
import { Tokenizer } from '../engine/text/tokenizer'
import { loadWasm, packageFile } from './package-files'

let dictionary: Dictionary | undefined
let tokenizer: Tokenizer | undefined
let parser: Parser | undefined

function readShared(path: string): SharedArrayBuffer {
  const file = openSync(path, 'r')
  try {
    const bytes = new Uint8Array(new SharedArrayBuffer(fstatSync(file).size))
    readSync(file, bytes)
    return bytes.buffer
  } finally {
    closeSync(file)
  }
}

/** This thread's dictionary. A worker that is sent another thread's `buffer` shares its memory. */
export function loadDictionary(shared?: ArrayBufferLike): Dictionary {
  return (dictionary ??= new Dictionary(shared ?? readShared(packageFile('out/resources/ipadic.bin'))))
}

/** This thread's tokenizer. */
export const loadTokenizer = (shared?: ArrayBufferLike) =>
  (tokenizer ??= new Tokenizer(loadDictionary(shared), loadWasm('lattice')))

function readWeights(): Int8Array {
  const { weights } = JSON.parse(readFileSync(packageFile('resources/models/attachment.json'), 'utf8')) as {
    weights: number[]
  }
  return new Int8Array(weights)
}

/** This thread's parser. */
export const loadParser = (shared?: ArrayBufferLike) =>
  (parser ??= new Parser(loadTokenizer(shared), heaviestBy(readWeights())))
