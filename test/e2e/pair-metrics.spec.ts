import { readFileSync } from 'node:fs'
import { range } from '../../main/engine/collections'
import { mekikiJson } from '../support/cli'
import { toJsonLines } from '../support/scratch'
import { choosePath, expect, expectAccessible, pressWhenReady, test } from './workbench'

test('someone scores mined pairs, rates a sample, and exports those that pass a threshold', async ({
  page,
  open,
  scratch,
}) => {
  const project = scratch.path('mined.mekiki')
  const pairs = range(2100).map((id) => ({
    id,
    source: `${id}番の会議は延期された。`,
    candidate: id % 2 === 0 ? `${id}番の会議は遅れた。` : `犬が${id}匹いる。`,
  }))
  mekikiJson(['pairs', 'add', project, '-'], toJsonLines(pairs))
  await open(project, 'metrics')
  await expect(page.getByRole('table', { name: 'Pairs in order of score' })).toContainText('犬')

  await page.getByRole('tab', { name: 'Keep the good pairs' }).click()
  await page.getByRole('link', { name: 'Draw and rate 200 pairs' }).click()
  await pressWhenReady(page, 'u')
  await expect(page.getByText('1 of 200 answered')).toBeVisible()
  const answers = mekikiJson(['pairs', 'sample', project])
    .slice(1)
    .map(({ id }) => ({ id, question: 'same', answer: id % 2 === 0 ? 'yes' : 'no', annotator: 'B' }))
  mekikiJson(['pairs', 'answer', project, '-'], toJsonLines(answers))
  await page.goBack()
  await expect(page.getByText('Pairs of the sample rated so far: 200')).toBeVisible()
  await expect(page.getByRole('group', { name: 'Threshold', exact: true })).toContainText('Chosen on')
  await page.getByRole('textbox', { name: 'Or your own threshold' }).fill('0.5')
  await expect(page.getByRole('group', { name: 'Share kept' })).toContainText('1,050 of 2,100')
  await expect(page.getByRole('group', { name: 'Precision', exact: true })).toContainText('100%')
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Export', exact: true }).click()
  await page.getByRole('button', { name: 'Export 1,050 rows' }).click()
  await choosePath(page, scratch.path('kept.csv'))
  await expect(page.getByText(/kept\.csv/)).toBeVisible()
  expect(readFileSync(scratch.path('kept.csv'), 'utf8').match(/遅れた/g)).toHaveLength(1050)

  await page.getByRole('tab', { name: 'Agreement with raters' }).click()
  await expect(page.getByRole('row', { name: /Closeness/ })).toContainText(/199\s*0\.[89]/)
})
