import { mekikiJson } from '../support/cli'
import { npyOf } from '../support/npy'
import { instanceOf, modelledRows } from '../support/own-model'
import { toJsonLines } from '../support/scratch'
import { choosePath, expect, expectAccessible, pressWhenReady, test } from './workbench'

const ROWS = modelledRows(120)

const card = (page) => page.getByRole('region', { name: 'Item to judge' })
const press = (page, name) => page.getByRole('button', { name, exact: true }).click()

test('takes a model from the file of instances and from .npy, and says why one is refused', async ({
  page,
  open,
  scratch,
}) => {
  await open(scratch.path('a.mekiki'), 'instances')
  const rows = ROWS.map((row, at) => {
    const [p_a, p_b, p_c] = row.chances
    return { ...instanceOf(row), p_a, p_b, p_c, loss: Number(at === 77) }
  })
  await press(page, 'Add instances')
  await choosePath(page, scratch.write('bert.jsonl', toJsonLines(rows)))
  await press(page, 'Add')
  await press(page, 'Add them as a model')
  await expect(page.getByLabel('Probabilities', { exact: true })).toHaveValue(' p_')
  await page.getByLabel('Scores').selectOption('loss')
  await press(page, 'Add')
  await expect(page.getByRole('radio', { name: 'bert' })).toBeChecked()

  await press(page, 'Add a model')
  await choosePath(page, scratch.write('logits.npy', npyOf(ROWS.map(({ chances }) => chances.map(Math.log)))))
  await press(page, 'Add')
  await expect(page.getByRole('dialog')).toContainText('outside 0 to 1')
  await expectAccessible(page)
  await page.getByLabel(/are logits/).check()
  await press(page, 'Add')
  await expect(page.getByRole('radio', { name: 'logits' })).not.toBeChecked()
  await expectAccessible(page)

  await page.getByRole('link', { name: 'Review the suspects' }).click()
  await page.getByRole('combobox', { name: 'Queue' }).click()
  await page.getByRole('option', { name: 'By the score of bert' }).click()
  await expect(card(page)).toContainText('news77')

  await page.getByRole('link', { name: 'Your models' }).click()
  await press(page, 'Remove bert')
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click()
  await expect(page.getByRole('radio', { name: 'Mekiki’s built-in model' })).toBeChecked()
})

test('offers declared labels on unlabelled pairs of texts', async ({ page, open, scratch }) => {
  const project = scratch.path('a.mekiki')
  const csv =
    'premise,hypothesis\n犬が公園を走っている。,動物が外にいる。\n雨が降っている。,空は晴れている。\n'
  mekikiJson(['instances', 'add', project, scratch.write('nli.csv', csv)])
  mekikiJson(['instances', 'lock', project, '--size', '2'])
  await open(project, 'label?part=test')
  await expect(card(page)).toContainText(/走っている。動物が|降っている。空は/)
  await expect(card(page)).toContainText('Type a label')

  const choices = [
    { name: 'entailment', description: 'The second follows from the first', key: 'e' },
    { name: 'neither', key: 'n' },
    { name: 'contradiction', description: 'They cannot both be true' },
  ]
  const questions = [{ name: 'nli', prompt: 'Does the second follow?', type: 'label', choices }]
  mekikiJson(['questions', 'set', project, scratch.write('q.json', JSON.stringify(questions))])
  await expect(card(page)).toContainText('Does the second follow?')
  await expect(card(page)).toContainText('They cannot both be true')
  await expect(card(page)).not.toContainText('Type a label')
  await expectAccessible(page)
  await pressWhenReady(page, 'n')
  await expect(page.getByRole('tab', { name: /1 of 2/ })).toBeVisible()
  expect(mekikiJson(['instances', 'export', project]).map(({ label }) => label)).toContain('neither')
  await press(page, 'Declare the labels')
  await expect(page.getByLabel('What the annotator is asked')).toHaveValue('Does the second follow?')
})
