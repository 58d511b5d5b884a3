import { expect, test } from 'vitest'
import { Review } from '../../../main/core/review/review'
import auditOperations from '../../../main/features/training/audit/operations'
import { auditLines, auditReport } from '../../../main/features/training/audit/tables'
import dataOperations from '../../../main/features/training/data/operations'
import ownOperations from '../../../main/features/training/own-models/operations'
import reviewOperations from '../../../main/features/training/review/operations'
import { placedInstances } from '../../../main/features/training/state'
import { flawedRows } from '../../support/flawed-rows'
import { run } from '../../support/project'
import { toJsonLines } from '../../support/scratch'
import { workspace } from '../../support/team'
import { addRows, topicRows } from '../../support/topics'

const [{ audit }, { data }, { review }] = [auditOperations, dataOperations, reviewOperations]

async function audited() {
  const space = workspace()
  await run(data.add, space.project, { file: space.folder.write('rows.jsonl', toJsonLines(flawedRows())) })
  const rowsOf = async (figure: string) => (await run(review.table, space.project, { audit: figure })).rows
  const idsOf = async (figure: string) => (await rowsOf(figure)).map(({ id }) => id).sort()
  return { ...space, summary: await run(audit.run, space.project), rowsOf, idsOf }
}

test('one labelled file is audited, and every figure lists as many instances as it counts', async () => {
  const { summary, rowsOf, idsOf } = await audited()
  expect(await rowsOf('copy')).toMatchObject([
    { id: 'copy', remark: { twin: { id: 'chat0', similarity: 1 } } },
  ])
  expect(await idsOf('near-copy')).toEqual(['near'])
  expect(await idsOf('disagreeing')).toEqual(['chat2', 'other'])
  expect(await idsOf('outlier')).toContain('english')
  expect([await idsOf('empty'), await idsOf('markup'), await idsOf('rare')]).toEqual([
    ['nan'],
    ['tag'],
    ['rare'],
  ])
  expect(summary.audit.groups[0]).toMatchObject({ by: 'column', column: 'shop', value: 'north', size: 30 })
  expect(summary.audit.pairs[0].labels).toContain('food')
  for (const { figure, instances } of auditLines(summary, 'en'))
    expect(await idsOf(figure)).toHaveLength(instances)
  await expect(rowsOf('group-99')).rejects.toThrow('no figure "group-99"')
})

test('a figure is decided on as a whole, and the next audit leaves out what was removed', async () => {
  const { project, idsOf } = await audited()
  await run(review.decideAll, project, { audit: 'copy', verdict: 'misleading', annotator: 'A' })
  expect((await run(audit.summary, project)).audit).toMatchObject({
    isBehind: true,
    checks: { copy: { count: 1, decided: 1 } },
  })
  await run(audit.run, project)
  expect(await idsOf('copy')).toEqual([])
})

test("the report withholds the user's cells, and removing the file erases the audit", async () => {
  const { project, rowsOf } = await audited()
  const reported = (names: boolean) =>
    JSON.stringify(auditReport.sections(project, { language: 'en', names, seed: 0 }))
  expect(reported(true)).toContain('shop = north')
  expect(reported(false)).not.toContain('north')
  await run(data.remove, project, { file: (await run(data.overview, project)).files[0].id })
  expect(project.count('SELECT count(*) FROM instance_remarks')).toBe(0)
  await expect(rowsOf('copy')).rejects.toThrow('needs an audit')
})

test("the user's own model gives the mistakes and the outliers", async () => {
  const { project, folder, idsOf } = await audited()
  const outputs = flawedRows().map(({ id, label }, at) => ({
    id,
    prediction: id === 'chat3' ? 'sport' : label,
    embedding: id === 'chat6' ? [0, 0, 9] : [Math.cos(at), Math.sin(at), 0],
  }))
  const file = folder.write('mine.jsonl', toJsonLines(outputs))
  const [{ add, choose }] = Object.values(ownOperations)
  await run(add, project, { file, name: 'mine' })
  await run(choose, project, { name: 'mine' })
  expect((await run(audit.run, project)).audit.model).toBe('mine')
  expect(await idsOf('missed')).toEqual(['chat3'])
  expect(await idsOf('outlier')).toContain('chat6')
})

const TARGET = topicRows({ count: 60, domain: 'news', seed: 1 })

async function twoDomains(target = TARGET) {
  const { project } = workspace()
  await addRows(project, [...topicRows({ count: 30, domain: 'chat', wrong: 0.3 }), ...target])
  await run(data.chooseDomains, project, { target: 'news' })
  return project
}

test('misleading instances are listed with the answers that they change, and make a queue', async () => {
  const project = await twoDomains()
  await expect(run(audit.seekMisleading, project)).rejects.toThrow('lock a test set first')
  await run(data.lock, project, { size: 20 })
  const { rows, scored } = await run(audit.seekMisleading, project)
  const open = placedInstances(project).flatMap(({ id, role }) => (role === 'target' ? id : []))
  expect([scored, rows.length > 0]).toEqual([40, true])
  for (const { gain, changes } of rows) {
    expect(gain).toBe(changes.reduce((balance, { isWon }) => balance + (isWon ? 1 : -1), 0))
    expect(open).toEqual(expect.arrayContaining(changes.map(({ id }) => id)))
  }
  expect(rows.map(({ gain }) => gain)).toEqual(rows.map(({ gain }) => gain).sort((a, b) => b - a))
  const { item } = new Review(project, 'A', 'audit:misleading').view()
  expect(item.content.id).toBe(rows[0].id)
})

test('locked labels never choose misleading instances, and the labels that did never become test labels', async () => {
  const project = await twoDomains()
  await run(data.lock, project, { size: 20 })
  const locked = new Set(placedInstances(project).flatMap(({ id, role }) => (role === 'test' ? id : [])))
  const spoilt = await twoDomains(TARGET.map((row) => (locked.has(row.id) ? { ...row, label: 'food' } : row)))
  await run(data.lock, spoilt, { size: 20 })
  expect((await run(audit.seekMisleading, spoilt)).rows).toEqual(
    (await run(audit.seekMisleading, project)).rows,
  )
  await expect(run(data.lock, project, { size: 1 })).rejects.toThrow('have not chosen misleading instances')
})

test('a source copy of a target text is not misleading, and the audit shows it', async () => {
  const project = await twoDomains()
  await run(data.lock, project, { size: 20 })
  const copies = placedInstances(project)
    .filter(({ side }) => side === 'target')
    .filter((_, at) => at % 6 === 1)
    .map(({ id, text }) => ({ id: `copy-${id}`, text: `なお、${text}`, label: 'money', domain: 'chat' }))
  await addRows(project, copies)
  const { rows } = await run(audit.seekMisleading, project)
  expect(rows.filter(({ id }) => id.startsWith('copy'))).toEqual([])
  const { leak, shared } = (await run(audit.run, project)).audit.checks
  expect([leak.count + shared.count, leak.count > 0, shared.count > 0]).toEqual([10, true, true])
})
