import { execFileSync } from 'node:child_process'
import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { readFile, writeFile } from 'node:fs/promises'
import { expect, test } from 'vitest'
import { UserError } from '../../main/engine/user-error'
import { describeError } from '../../main/formats/describe-error'
import { removePath, writeAtomically } from '../../main/formats/temporary-files'
import { scratch } from '../support/vitest'

const writeNew = (path: string) => writeAtomically(path, (draft) => writeFile(draft, 'new'))
const messageOf = (work: Promise<unknown>) => work.catch((error) => describeError(error).en)

test.each([0o600, 0o664, 0o444])('a replaced file keeps the permissions %i', async (mode) => {
  const path = scratch().write('回答.csv', 'old')
  chmodSync(path, mode)
  await writeNew(path)
  expect([readFileSync(path, 'utf8'), statSync(path).mode & 0o777]).toEqual(['new', mode])
})

test.each(['there.csv', 'missing.csv'])('writing through links to %s leaves them links', async (name) => {
  const folder = scratch()
  folder.write('shared/there.csv', 'old')
  symlinkSync(name, folder.path('shared/latest.csv'))
  symlinkSync('shared/latest.csv', folder.path('out.csv'))
  await writeNew(folder.path('out.csv'))
  expect(readFileSync(folder.path(`shared/${name}`), 'utf8')).toBe('new')
  expect(lstatSync(folder.path('out.csv')).isSymbolicLink()).toBe(true)
})

test('a link does not let an export replace a project', async () => {
  const folder = scratch()
  symlinkSync(folder.write('p.mekiki', 'answers'), folder.path('out.csv'))
  await expect(writeNew(folder.path('out.csv'))).rejects.toThrow('a file of this name exists')
})

test('a named pipe is written to, not replaced', async () => {
  const path = scratch().path('pipe')
  execFileSync('mkfifo', [path])
  const [text] = await Promise.all([readFile(path, 'utf8'), writeNew(path)])
  expect([text, statSync(path).isFIFO()]).toEqual(['new', true])
})

test('a name may be as long as the disk allows', async () => {
  const path = scratch().path(`${'長'.repeat(83)}.csv`)
  await writeNew(path)
  expect(readFileSync(path, 'utf8')).toBe('new')
})

test('a failure names the file, keeps the old one, and leaves no draft or journal', async () => {
  const folder = scratch()
  const path = folder.write('out.csv', 'old')
  const filling = writeAtomically(path, (draft) => {
    for (const name of [draft, `${draft}-journal`]) writeFileSync(name, 'half')
    throw Object.assign(new Error('ENOSPC'), { code: 'ENOSPC', syscall: 'write' })
  })
  expect(await messageOf(filling)).toBe(`${path}: the disk is full`)
  const failing = writeAtomically(path, (draft) => Promise.reject(new UserError('no room', '満杯').at(draft)))
  expect(await messageOf(failing)).toBe(`${path}: no room`)
  const lost = folder.path('nowhere/out.csv')
  expect(await messageOf(writeNew(lost))).toBe(`${lost}: no such file or folder`)
  expect([readdirSync(folder.root), readFileSync(path, 'utf8')]).toEqual([['out.csv'], 'old'])
})

test('removing a folder follows no link out of it', () => {
  const folder = scratch()
  const kept = folder.write('残す/記事.txt', '')
  folder.write('消す/下書き/速.txt', '')
  symlinkSync(folder.path('残す'), folder.path('消す/link'))
  removePath(folder.path('消す'))
  expect([readdirSync(folder.root), existsSync(kept)]).toEqual([['残す'], true])
})
