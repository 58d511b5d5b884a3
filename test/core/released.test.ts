// Each file in released/ was made by the release of its format, from the demo's model-written data.
import { readdirSync, readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { shippedMigrations } from '../../main/core/format'
import { homeFolder } from '../../main/core/preferences'
import { mekikiJson } from '../support/cli'
import { scratch } from '../support/vitest'

const FOLDER = 'test/core/released'
const unpacked = (name: string) =>
  scratch().write('old.mekiki', gunzipSync(readFileSync(`${FOLDER}/${name}`)))

test('every format has a file', () => {
  expect(readdirSync(FOLDER)).toHaveLength(shippedMigrations().length)
})

test.each(readdirSync(FOLDER))('%s opens whole', (name) => {
  const project = unpacked(name)
  const read = (command: string, ...rest: string[]) => mekikiJson([...command.split(' '), project, ...rest])
  const item = { n: '影響', c: 'を', v: '与える' }
  expect(read('judgments list')).toEqual([
    { ...item, form: 'する', verdict: 'yes', annotator: 'A' },
    { ...item, form: 'する', verdict: 'yes', annotator: 'B' },
    { ...item, form: 'させる', verdict: 'no', annotator: 'A', comment: '使役にならない' },
  ])
  expect(read('candidates')[0]).toEqual({ ...item, count: 8 })
  expect(read('corpus examples', '影響', 'を', '与える')).toHaveLength(8)
  expect(read('neighbours', '与える').length).toBeGreaterThan(0)
  expect(read('gold list')).toMatchObject([{ name: 'v1' }])
  expect(read('instances export')).toHaveLength(151)
  expect(read('agreement')).toMatchObject([{ items: 1, observed: 1 }])
})

test('an import that format 2 left half written is completed', () => {
  const rows = mekikiJson(['judgments', 'list', unpacked('format-2.mekiki.gz'), '--kind', 'candidate'])
  expect(rows).toMatchObject([{ n: '注意', verdict: 'no-form', annotator: 'C' }])
})

test('a file in format 1 is merged as it is, and leaves no backup of itself', () => {
  const [old, project] = [unpacked('format-1.mekiki.gz'), scratch().path('new.mekiki')]
  const backups = () => readdirSync(homeFolder('backups'))
  const [bytes, before] = [readFileSync(old), backups()]
  expect(mekikiJson(['merge', project, old])).toMatchObject([{ added: 3 }])
  expect([readFileSync(old).equals(bytes), backups()]).toEqual([true, before])
})

test('format 3 keeps a correction beside a later decision, and its import can be undone', () => {
  const project = unpacked('format-3.mekiki.gz')
  const first = () => mekikiJson(['instances', 'export', project])[0]
  expect(first()).toMatchObject({ label: '別', weight: 0.5 })
  mekikiJson(['judgments', 'undo', project])
  expect(first()).toMatchObject({ weight: 1, decision: null })
})

test('format 4 keeps its pairs, their question and their ratings', () => {
  expect(mekikiJson(['pairs', 'results', unpacked('format-4.mekiki.gz')])).toMatchObject([
    { system: 'rewriter', items: 2, mean: 3.5 },
    { system: 'shortener', items: 1, mean: 1 },
    { system: 'synonyms', items: 0 },
  ])
})
