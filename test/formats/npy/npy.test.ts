import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { readNpy } from '../../../main/formats/npy'
import { scratch } from '../../support/vitest'

const file = (name: string) => join(import.meta.dirname, name)

test.each(['f2', 'f4', 'f8', 'big', 'fortran', 'version2', 'version3'])(
  '%s.npy is read row after row',
  async (name) => {
    expect(await readNpy(file(`${name}.npy`))).toEqual({
      rows: 2,
      width: 3,
      values: Float32Array.of(0.5, -1.25, 2, 0.000060975552, 0, 1000),
    })
  },
)

test('vectors of integers and of strings are read, gzipped too', async () => {
  expect((await readNpy(file('integers.npy'))).values).toEqual(Float64Array.of(2, 0, -1))
  const packed = scratch().write('strings.npy.gz', gzipSync(readFileSync(file('strings.npy'))))
  expect(await readNpy(packed)).toEqual({ rows: 3, width: 1, values: ['肯定', 'negative', '𠮷'] })
})

test.each([
  ['objects.npy', /objects.npy: .*astype\(str\)/],
  ['cube.npy', /shape \(2, 2, 2\)/],
  ['several.npz', /not numpy.savez/],
])('%s is refused with its cure', (name, message) => expect(readNpy(file(name))).rejects.toThrow(message))

test('a file that is cut short, or too large, is refused', async () => {
  const [bytes, folder] = [readFileSync(file('f8.npy')), scratch()]
  await expect(readNpy(folder.write('cut.npy', bytes.subarray(0, -8)))).rejects.toThrow(/cut short/)
  const huge = Buffer.from(
    bytes.toString('latin1').replace('(2, 3), }        ', '(200000000, 3), }'),
    'latin1',
  )
  await expect(readNpy(folder.write('huge.npy', huge))).rejects.toThrow(/at most 250,000,000/)
})
