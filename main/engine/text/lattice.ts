import { sum } from '../collections'
import type { Dictionary } from './dictionary'

/** The most characters searched at once. It bounds memory and keeps costs within 31 bits. */
export const MAX_SPAN = 2048
const PAGE_BYTES = 1 << 16
const MAX_PAGES = 1024
/** The search reads four values at a time, so each table is followed by zeros. */
const roomFor = (bytes: number) => 16 * (Math.ceil(bytes / 16) + 2)

type Address = 'codePoints' | 'pathEntries' | 'pathStarts' | 'workspaceEnd'
interface Exports extends Record<Address, { value: number }> {
  useDictionary: (...addressesAndContextCount: number[]) => void
  search: (length: number) => number
}

function tablesOf({ sections, header }: Dictionary) {
  const guesses = Int32Array.from(
    header.characterKinds,
    ({ entries, takesRun, alwaysGuess }) => (entries << 2) | (Number(takesRun) << 1) | Number(alwaysGuess),
  )
  const { trie, labels, kinds, connectionCosts, costsAndContexts } = sections
  return [trie, labels, kinds, guesses, connectionCosts, costsAndContexts]
}

/** One thread's instance of lattice.as.ts, with its own copy of the tables that the search reads. */
export class Lattice {
  readonly codePoints: Int32Array
  /** The best path of the last search, last word first. */
  readonly pathEntries: Int32Array
  readonly pathStarts: Int32Array
  /** Searches the first `length` of `codePoints` and returns the number of words on the best path. */
  readonly search: (length: number) => number

  constructor(dictionary: Dictionary, module: WebAssembly.Module) {
    const memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true })
    const exports = new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Exports
    const tables = tablesOf(dictionary)
    let free = roomFor(exports.workspaceEnd.value)
    memory.grow(Math.ceil((free + sum(tables.map((table) => roomFor(table.byteLength)))) / PAGE_BYTES))
    const addresses = tables.map(({ buffer, byteOffset, byteLength }) => {
      const address = free
      new Uint8Array(memory.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), address)
      free += roomFor(byteLength)
      return address
    })
    exports.useDictionary(...addresses, dictionary.header.contextCount)
    const arrayAt = (name: Address) => new Int32Array(memory.buffer, exports[name].value, MAX_SPAN)
    this.codePoints = arrayAt('codePoints')
    this.pathEntries = arrayAt('pathEntries')
    this.pathStarts = arrayAt('pathStarts')
    this.search = exports.search
  }
}
