import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, existsSync, renameSync, symlinkSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import parts, { mergeCorpus } from '../../../main/features/corpus/merge'
import corpusOperations from '../../../main/features/corpus/operations'
import { listSources, staleSources } from '../../../main/features/corpus/sources'
import { addPattern } from '../../../main/features/light-verbs/lexicon/lexicon'
import { MEKIKI } from '../../support/cli'
import { addText, corpusContents, madeUpText } from '../../support/corpus'
import { encode } from '../../support/encode'
import { readProject, run, withProject } from '../../support/project'
import { scratch } from '../../support/vitest'

const rescan = (project) => run(corpusOperations.rescan, project)

function setUp(...sizes) {
  const folder = scratch()
  const files = sizes.map((size, seed) => folder.write(`text/${seed}.txt`, madeUpText(size, seed)))
  return { folder, files, project: folder.path('p.mekiki'), reference: folder.path('reference.mekiki') }
}

test('counts everything, and keeps a bounded sample that points back to its lines', async () => {
  const { files, project } = setUp(1000)
  const lines = madeUpText(1000, 0).split('\n')
  const having = (text) => lines.filter((line) => line.includes(text)).length
  expect(await addText(project, files[0])).toMatchObject({ sentences: 1000, candidates: 4, files: 1 })
  const { candidates, forms, phrases, stored } = await corpusContents(project)
  expect(candidates.find(({ n }) => n === '調査')).toMatchObject({
    count: having('調査'),
    finalCount: having('調査'),
  })
  expect(candidates.find(({ n }) => n === '点検')).toMatchObject({ count: having('点検'), finalCount: 0 })
  expect([...forms]).toEqual([['される', having('報告')]])
  expect([candidates[0].examples.length, phrases.length, stored]).toEqual([50, 20, 4 * 50 + 20])
  for (const { n, examples } of candidates) {
    for (const { text, source, line, start } of examples) {
      expect([source, text, text.slice(start, start + 2)]).toEqual([files[0], lines[line - 1], n])
    }
  }
})

test('fault: importing one file twice adds nothing, under any name or encoding', async () => {
  const { folder, files, project } = setUp(300)
  const copy = folder.write('copy.gz', gzipSync(encode(madeUpText(300, 0), 'Shift_JIS')))
  expect(await addText(project, files[0], copy)).toMatchObject({ sentences: 300, unchanged: 1 })
  const before = await corpusContents(project)
  expect(await addText(project, files[0], copy)).toMatchObject({ sentences: 0, candidates: 0, unchanged: 2 })
  expect(await corpusContents(project)).toEqual(before)
})

test('a file that has grown replaces its earlier version; another text under the same name does not', async () => {
  const { folder, files, project, reference } = setUp(300)
  await addText(project, files[0])
  appendFileSync(files[0], madeUpText(400, 7))
  expect(await addText(project, files[0])).toMatchObject({ replaced: 1, total: { sentences: 700 } })
  await addText(reference, files[0])
  expect(await corpusContents(project)).toEqual(await corpusContents(reference))
  folder.write('text/0.txt', madeUpText(10, 8))
  expect(await addText(project, files[0])).toMatchObject({ replaced: 0, total: { sentences: 710 } })
})

test('a new report that shares boilerplate removes nothing until that is asked for', async () => {
  const { folder, project, reference } = setUp()
  const report = (seed) => folder.write('report.txt', madeUpText(600, 1) + madeUpText(400, seed))
  await addText(project, report(2))
  const { keptBeside, ...added } = await addText(project, report(3))
  expect(added).toMatchObject({ replaced: 0, total: { sources: 2, sentences: 2000 } })
  expect(keptBeside).toMatchObject([{ source: 1, shared: expect.toSatisfy((shared) => shared > 300) }])
  expect(await run(corpusOperations.rescan, project, { all: true })).toMatchObject({
    files: 1,
    failed: [],
    skipped: [{}],
  })
  const replace = (seed) => run(corpusOperations.add, project, { files: [report(seed)], replace: true })
  expect(await replace(3)).toMatchObject({ replaced: 1, total: { sources: 1, sentences: 1000 } })
  expect(await replace(3)).toMatchObject({ replaced: 0, unchanged: 1 })
  expect(await replace(4)).toMatchObject({ replaced: 1, keptBeside: [] })
  await addText(reference, report(4))
  expect(await corpusContents(project)).toEqual(await corpusContents(reference))
})

test('merging an older copy of the project does not bring back a version that was replaced', async () => {
  const { files, project, reference } = setUp(30)
  for (const path of [project, reference]) await addText(path, files[0])
  appendFileSync(files[0], madeUpText(40, 7))
  await addText(project, files[0])
  const merged = await withProject(project, (open) =>
    readProject(reference, (older) => mergeCorpus(open, older)),
  )
  expect(merged).toEqual({ sources: 0, sentences: 0 })
})

test('an older, shorter copy of a file is kept beside the newer one, and that is said', async () => {
  const { folder, project } = setUp()
  await addText(project, folder.write('log.txt', madeUpText(300, 1) + madeUpText(400, 2)))
  const added = await addText(project, folder.write('log.txt', madeUpText(300, 1)))
  expect(added).toMatchObject({ keptBeside: [{ source: 1 }], total: { sentences: 1000 } })
})

test('files that have swapped names lose nothing when they replace their earlier versions', async () => {
  const { folder, project } = setUp()
  const write = (...sizes) => sizes.map((size, at) => folder.write(`${at}.txt`, madeUpText(size, size)))
  await addText(project, ...write(30, 50))
  const added = await run(corpusOperations.add, project, { files: write(50, 30), replace: true })
  expect(added.total).toMatchObject({ sources: 2, sentences: 80 })
})

test('shards merge, in any order and twice, into what one import gives', async () => {
  const { folder, files, project, reference } = setUp(900, 40, 500, 700)
  await addText(reference, folder.path('text'))
  const shards = [[files[3]], [files[1], files[0]], [files[2], files[0]]]
  for (const [index, paths] of shards.entries()) await addText(folder.path(`${index}.mekiki`), ...paths)
  const added = []
  for (const index of [0, 1, 2, 1]) {
    const merge = (into) =>
      readProject(folder.path(`${index}.mekiki`), async (shard) => {
        const preview = parts[0].preview(into, shard)
        const { sources, sentences } = await mergeCorpus(into, shard)
        expect(sources).toBe(preview.added)
        added.push(sentences)
      })
    await withProject(project, merge, { create: true })
  }
  expect(added).toEqual([700, 940, 500, 0])
  expect(await corpusContents(project)).toEqual(await corpusContents(reference))
})

test('removing a source and rescanning leaves what never adding it would', async () => {
  const { files, project, reference } = setUp(600, 800)
  await addText(project, ...files)
  await addText(reference, files[0])
  expect(await run(corpusOperations.remove, project, { sources: [2] })).toEqual({
    removed: 1,
    sentences: 800,
  })
  const expected = await corpusContents(reference)
  expect(await corpusContents(project)).toMatchObject({ funnel: expected.funnel, triples: expected.triples })
  expect(await rescan(project)).toMatchObject({ files: 1, failed: [] })
  expect(await corpusContents(project)).toEqual(expected)
})

test('a new pattern is found by a rescan, also after its file has moved', async () => {
  const { folder, project } = setUp()
  const file = folder.write('a.txt', '市が調査をぶちかます。')
  expect(await addText(project, file)).toMatchObject({ candidates: 0 })
  await withProject(project, (open) => addPattern(open, { c: 'を', v: 'ぶちかます' }))
  renameSync(file, folder.path('b.txt'))
  expect((await rescan(project)).failed[0].en).toMatch(/a\.txt: it is no longer there/)
  await addText(project, folder.path('b.txt'))
  expect(await rescan(project)).toMatchObject({ candidates: 1, total: { sentences: 1 } })
  expect(await readProject(project, staleSources)).toEqual([])
})

test('a rescan takes in no text that the project had not counted', async () => {
  const { files, project } = setUp(100)
  await addText(project, files[0])
  appendFileSync(files[0], '秘密の調査を行った。')
  const { failed, total } = await run(corpusOperations.rescan, project, { all: true })
  expect([failed[0].en, total.sentences]).toEqual([expect.stringMatching(/0\.txt: it has changed/), 100])
})

test('a file that fails half way leaves nothing, and its neighbours are added', async () => {
  const { folder, files, project, reference } = setUp(100, 100)
  folder.write('text/0b.txt', Buffer.concat([Buffer.from(madeUpText(9000, 5)), Buffer.of(0xff)]))
  folder.write('text/README', 'These files are in the public domain.')
  folder.write('text/.hidden.txt', madeUpText(5, 6))
  symlinkSync(folder.path('text'), folder.path('text/loop'), 'junction')
  const { failed, skipped } = await addText(project, folder.path('text'))
  expect(failed.map(({ en }) => en)).toEqual([expect.stringMatching(/0b\.txt:9001: this is not valid UTF-8/)])
  expect(skipped.map(({ en }) => en)).toEqual([expect.stringMatching(/README: it is not in Japanese/)])
  await addText(reference, ...files)
  expect(await corpusContents(project)).toEqual(await corpusContents(reference))
})

test('two imports at once both get in', async () => {
  const { files, project, reference } = setUp(5, 2000, 2000)
  await addText(project, files[0])
  await Promise.all([addText(project, files[1]), addText(project, files[2])])
  await addText(reference, ...files)
  expect(await corpusContents(project)).toEqual(await corpusContents(reference))
})

test('a killed import keeps whole files only, and resumes to the same result', async () => {
  const { folder, files, project, reference } = setUp(200, 150_000)
  await addText(project, folder.write('empty.txt', ''))
  const child = spawn(process.execPath, [MEKIKI, 'corpus', 'add', project, ...files])
  const exit = once(child, 'exit')
  while (existsSync(project) && (await readProject(project, listSources)).length === 0) await sleep(10)
  child.kill('SIGKILL')
  await exit
  const { sentences } = (await corpusContents(project)).funnel
  expect([200, 150_200]).toContain(sentences)
  expect(await addText(project, ...files)).toMatchObject({ sentences: 150_200 - sentences })
  await addText(reference, ...files)
  expect(await corpusContents(project)).toEqual(await corpusContents(reference))
}, 120_000)
