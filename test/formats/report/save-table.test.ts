import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import operations from '../../../main/core/operations'
import { readTable } from '../../../main/formats/table/read-table'
import { run } from '../../support/project'
import { workspace } from '../../support/team'

const TABLE = {
  title: 'Scores & more',
  columns: ['Class', '1', '0', '0', 'p'],
  rows: [
    ['=a_b', null, 3, 1, 0.00001],
    ['c', { value: 0.5, interval: { low: 0.25, high: 0.75 } }, 4, 0.5, 1],
  ],
}

test('a table keeps its columns in order, whatever their names, and its text as text', async () => {
  const { project, folder } = workspace()
  const save = (name: string) =>
    run(operations.files.saveTable, project, { ...TABLE, path: folder.path(name) })
  for (const name of ['t.csv', 't.xlsx']) {
    await save(name)
    const { columns, rows } = await readTable(folder.path(name), { header: true })
    expect(columns).toEqual(['Class', '1', '1 2.5%', '1 97.5%', '0', '0 (2)', 'p'])
    expect([rows[0].cells[0], ...rows[1].cells.map(String)]).toEqual([
      '=a_b',
      'c',
      '0.5',
      '0.25',
      '0.75',
      '4',
      '0.5',
      '1',
    ])
  }
  await save('my table.tex')
  const latex = readFileSync(folder.path('my table.tex'), 'utf8')
  expect(latex).toContain('\\caption{Scores \\& more}\\label{tab:my-table}')
  expect(latex).toContain('=a\\_b & -- & 3 & 1.000 & \\textless{}0.001')
  await expect(save('t.docx')).rejects.toThrow('.csv, .xlsx or .tex')
})
