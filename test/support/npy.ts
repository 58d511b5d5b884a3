/** A vector or a table as the bytes of a .npy file of doubles. */
export function npyOf(values: number[] | number[][]): Buffer {
  const shape = Array.isArray(values[0]) ? `${values.length}, ${values[0].length}` : `${values.length},`
  const header = `{'descr': '<f8', 'fortran_order': False, 'shape': (${shape}), }`.padEnd(117)
  const start = Buffer.from(`\x93NUMPY\x01\0\x76\0${header}\n`, 'latin1')
  return Buffer.concat([start, Buffer.from(Float64Array.from(values.flat()).buffer)])
}
