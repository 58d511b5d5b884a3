// NumPy's .npy files, of versions 1 to 3. The package npyjs overflows the stack on a long array of strings.
import { atPlace, UserError } from '../engine/user-error'
import { peek } from './table/batches'
import { openBytes } from './text/bytes'

/** A table of `width` values a row, row after row. A vector has the width 1. */
export interface NpyArray {
  rows: number
  width: number
  values: Float32Array | Float64Array | string[]
}

/** They are held whole, in four bytes each. */
export const MAX_NUMBERS = 250_000_000

export const tooManyNumbers = () =>
  new UserError(
    `a model can have at most ${MAX_NUMBERS.toLocaleString('en')} numbers; reduce the embeddings' dimensions`,
    `モデルの数値は ${MAX_NUMBERS.toLocaleString('en')} 個までです。埋め込みの次元を減らしてください`,
  )

export const isNpyPath = (path: string) => /\.np[yz](\.gz)?$/i.test(path)

function halfFloat(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024]
  const special = fraction === 0 ? Infinity : NaN
  const size =
    exponent === 31 ? special : 2 ** (Math.max(exponent, 1) - 15) * (Math.min(exponent, 1) + fraction)
  return bits >> 15 ? -size : size
}

const NUMBER_READERS: Record<string, (view: DataView, at: number, isLittle: boolean) => number> = {
  f2: (view, at, isLittle) => halfFloat(view.getUint16(at, isLittle)),
  f4: (view, at, isLittle) => view.getFloat32(at, isLittle),
  f8: (view, at, isLittle) => view.getFloat64(at, isLittle),
  b1: (view, at) => view.getUint8(at),
  i1: (view, at) => view.getInt8(at),
  i2: (view, at, isLittle) => view.getInt16(at, isLittle),
  i4: (view, at, isLittle) => view.getInt32(at, isLittle),
  i8: (view, at, isLittle) => Number(view.getBigInt64(at, isLittle)),
  u1: (view, at) => view.getUint8(at),
  u2: (view, at, isLittle) => view.getUint16(at, isLittle),
  u4: (view, at, isLittle) => view.getUint32(at, isLittle),
  u8: (view, at, isLittle) => Number(view.getBigUint64(at, isLittle)),
}

const MAGIC = '\x93NUMPY'

const notNpy = () =>
  new UserError(
    'this is not a .npy file; save one array to a file with numpy.save, not numpy.savez',
    '.npy ファイルではありません。numpy.savez ではなく numpy.save で、配列を 1 つずつ保存してください',
  )

function headerOf(start: Buffer = Buffer.alloc(0)) {
  if (start.length < 12 || start.toString('latin1', 0, MAGIC.length) !== MAGIC) throw notNpy()
  const dataStart = start[6] === 1 ? 10 + start.readUInt16LE(8) : 12 + start.readUInt32LE(8)
  const header = start.toString('latin1', 10, dataStart)
  const dimensions = /'shape':\s*\(([\d, L]*)\)/.exec(header)?.[1]
  if (dimensions === undefined) throw notNpy()
  const [, order, type = ''] = /'descr':\s*'([<>|=])(\w+)'/.exec(header) ?? []
  const isText = /^U[1-9]\d{0,3}$/.test(type)
  if (!isText && !Object.hasOwn(NUMBER_READERS, type))
    throw new UserError(
      'the array holds neither real numbers nor strings; save it after .astype(float) or .astype(str)',
      '配列の中身が実数でも文字列でもありません。.astype(float) か .astype(str) で変換してから保存してください',
    )
  const shape = (dimensions.match(/\d+/g) ?? []).map(Number)
  if (shape.length !== 1 && shape.length !== 2)
    throw new UserError(
      `the array has the shape (${dimensions}), but it needs one value or one row for each instance`,
      `配列の形が (${dimensions}) です。事例ごとに 1 つの値か 1 行が必要です`,
    )
  const [rows = 0, width = 1] = shape
  const itemBytes = Number(type.slice(1)) * (isText ? 4 : 1)
  if (rows * Math.max(1, width) * (isText ? itemBytes / 4 : 1) > MAX_NUMBERS) throw tooManyNumbers()
  const isByColumn = /'fortran_order':\s*True/.test(header)
  return { dataStart, rows, width, type, isText, itemBytes, isLittle: order !== '>', isByColumn }
}

/** UTF-32, padded with zeros. */
function textAt(view: DataView, from: number, bytes: number, isLittle: boolean): string {
  let text = ''
  for (let at = from; at < from + bytes; at += 4) {
    const point = view.getUint32(at, isLittle)
    if (point > 0) text += String.fromCodePoint(point > 0x10ffff ? 0xfffd : point)
  }
  return text
}

export async function readNpy(path: string): Promise<NpyArray> {
  const { head, all } = await peek(openBytes(path), (pieces) => pieces.length > 0)
  const header = atPlace(path, undefined, () => headerOf(head[0]))
  const { dataStart, rows, width, type, isText, itemBytes, isLittle, isByColumn } = header
  const bytes = Buffer.allocUnsafeSlow(dataStart + rows * width * itemBytes)
  let size = 0
  for await (const piece of all) {
    if (size < bytes.length) piece.copy(bytes, size)
    size += piece.length
  }
  if (size !== bytes.length)
    throw new UserError(
      `its header promises ${bytes.length} bytes, but it has ${size}; it is cut short, or holds several arrays`,
      `ヘッダーでは ${bytes.length} バイトですが、実際は ${size} バイトです。途中で切れているか、複数の配列が入っています`,
    ).at(path)

  const view = new DataView(bytes.buffer, dataStart)
  const offsetOf = (at: number) =>
    itemBytes * (isByColumn ? (at % width) * rows + Math.floor(at / width) : at)
  const length = rows * width
  if (isText)
    return {
      rows,
      width,
      values: Array.from({ length }, (_, at) => textAt(view, offsetOf(at), itemBytes, isLittle)),
    }
  // Vectors are kept in single precision anyway, while a score keeps all its digits.
  const values = width > 1 ? new Float32Array(length) : new Float64Array(length)
  const read = NUMBER_READERS[type]!
  for (let at = 0; at < length; at++) values[at] = read(view, offsetOf(at), isLittle)
  return { rows, width, values }
}
