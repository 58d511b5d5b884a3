import { mekikiJson } from '../support/cli'
import { toJsonLines } from '../support/scratch'
import { choosePath, expect, expectAccessible, pressWhenReady, test } from './workbench'

const row = (n: string, verdict: string, annotator: string) => ({
  n,
  c: 'を',
  v: '与える',
  form: 'する',
  verdict,
  annotator,
})

test('an import is previewed, given to the right person, and undone', async ({ page, open, scratch }) => {
  const project = scratch.path('p.mekiki')
  mekikiJson(
    ['judgments', 'add', project, '-'],
    toJsonLines([row('影響', 'yes', 'B'), row('感動', 'yes', 'B')]),
  )
  const file = scratch.write(
    'tue.jsonl',
    toJsonLines([row('影響', 'no', 'user-3'), row('評価', 'yes', 'user-3'), row('影響', 'no', 'C')]),
  )
  await open(project, 'judgments')
  await page.getByRole('button', { name: 'Import' }).click()
  await choosePath(page, file)
  const dialog = page.getByRole('dialog')
  const counts = dialog.getByRole('row', { name: /user-3/ }).locator('[data-numeric]')
  await expect(counts).toHaveText(['2', '0', '0', '0'])
  await dialog.getByRole('combobox', { name: 'In the project: user-3' }).fill('B')
  await page.keyboard.press('Tab')
  await expect(counts).toHaveText(['1', '1', '0', '0'])
  await expectAccessible(page)
  await dialog.getByRole('button', { name: 'Import' }).click()

  const answers = page.getByRole('table', { name: 'All answers' }).locator('tbody tr')
  await expect(answers).toHaveCount(4)
  await page.getByRole('button', { name: 'Undo: tue.jsonl' }).click()
  await expect(answers).toHaveCount(2)
  await page.getByRole('searchbox', { name: 'Search: All answers' }).fill('影響する')
  await expect(answers).toHaveText([/影響を与える.*Yes/])
  await expectAccessible(page)

  await answers.click()
  await pressWhenReady(page, 'n')
  await expect(answers.filter({ hasText: /No/ })).toHaveCount(1)
})
