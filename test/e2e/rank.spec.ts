import { readFileSync } from 'node:fs'
import writeWorkbook from 'write-excel-file/node'
import { mekikiJson } from '../support/cli'
import { choosePath, expect, expectAccessible, pressWhenReady, test } from './workbench'

const DEMO_TABLE = 'resources/demo/transcripts.csv'

test('a table is ranked, explained, evaluated, reviewed, exported and its model reused', async ({
  page,
  open,
  scratch,
}) => {
  test.slow()
  const table = scratch.write('calls.csv', `${readFileSync(DEMO_TABLE, 'utf8')}R9999,short\n`)
  await open(scratch.path('p.mekiki'), 'rank')
  await page.getByRole('button', { name: 'Open a table' }).click()
  await choosePath(page, table)
  await expect(page.getByText('Line 602: it has 2 cells')).toBeVisible()
  await expect(page.getByLabel('Class of interest')).toHaveValue('あり')
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Rank', exact: true }).click()

  const [auto] = mekikiJson([
    'ratio',
    table,
    '--label',
    'やり直し',
    '--positive',
    'あり',
    '--show',
    'evaluation',
  ])
  await expect(page.getByText(`AUC ${auto.auc.toFixed(3)}`)).toBeVisible()
  const top = page.getByRole('table', { name: 'Ranked rows' }).getByRole('row').nth(1)
  const score = await top.getByRole('cell').nth(1).innerText()
  await expectAccessible(page)
  await top.press('Enter')
  const parts = page.getByRole('dialog').locator('td b')
  await expect(parts.first()).toBeVisible()
  const total = (await parts.allInnerTexts()).reduce((sum, text) => sum + Number(text.replace('−', '-')), 0)
  expect(total).toBeCloseTo(Number(score), 1)
  await expectAccessible(page)
  await page.keyboard.press('Escape')

  await page.getByRole('button', { name: 'Set the threshold' }).click()
  const recall = page.getByRole('group', { name: 'Recall' })
  await expect(recall).not.toContainText('Oracle')
  await page.getByRole('slider').press('Home')
  await expect(recall).toContainText('100.0%')
  await page.getByRole('img', { name: 'Scores by class' }).click()
  await expect(recall).not.toContainText('100.0%')
  await expect(recall).toContainText('Oracle')
  const passing = page.getByRole('region', { name: 'Rows that pass' })
  await page.getByRole('textbox', { name: 'Threshold' }).fill('－１．２５')
  await expect(passing).toContainText('threshold of −1.25')
  await page.reload()
  await expect(page.getByRole('textbox', { name: 'Threshold' })).toHaveValue('-1.25')
  await expectAccessible(page)
  const misses = page.getByRole('button', { name: /^Label あり, Result Does not pass/ })
  const missCount = Number(await misses.innerText())
  await misses.click()
  await expect(page.getByRole('dialog').locator('tbody tr')).toHaveCount(Math.min(50, missCount))
  await page.keyboard.press('Escape')

  await page.getByRole('tab', { name: 'Attributes' }).click()
  await expect(page.getByText('id (looks like an id)')).toBeVisible()
  await expectAccessible(page)

  await page.getByRole('tab', { name: /Suspects/ }).click()
  await pressWhenReady(page, 'n')
  await expect(page.getByText(/^1 of \d+ answered/)).toBeVisible()
  await expectAccessible(page)

  await page.getByRole('button', { name: 'Export and reuse' }).click()
  await page.getByRole('menuitem', { name: /as CSV/ }).click()
  await choosePath(page, scratch.path('out.csv'))
  await expect(page.getByText(/Saved .*out\.csv/)).toBeVisible()
  expect(readFileSync(scratch.path('out.csv'), 'utf8').match(/mislabelled/g)).toHaveLength(1)

  await page.getByRole('button', { name: 'Export and reuse' }).click()
  await page.getByRole('menuitem', { name: /another table/ }).click()
  await choosePath(
    page,
    scratch.write(
      'new.csv',
      '場面,録音機材,話者数,方言,雑音(dB),長さ(分),担当\n法廷,ピンマイク,2,なし,40,10,A\n',
    ),
  )
  await page.getByRole('button', { name: 'Rank', exact: true }).click()
  await expect(page.getByText('1 row · scored by the model “calls.csv · あり”')).toBeVisible()
  await expect(passing).toContainText('threshold of −1.25')
  await page.getByRole('button', { name: 'Answer…' }).click()
  await expect(page.getByText('Is this row in the class あり?')).toBeVisible()
  await pressWhenReady(page, 'u')
  await page.keyboard.press('Escape')
  await expect(page.getByRole('table', { name: 'Ranked rows' })).toContainText('Unsure')
  await page.getByRole('cell', { name: '法廷' }).click()
  await expect(page.getByText('unseen', { exact: true })).toBeVisible()
})

test('fault: a second sheet is named, and is ranked as its own preview shows it', async ({
  page,
  open,
  scratch,
}) => {
  const rows = readFileSync(DEMO_TABLE, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(','))
  const sheets = [
    { sheet: 'Old', data: rows.slice(1, 200) },
    { sheet: 'New', data: rows.slice(0, 13) },
  ]
  const book = scratch.write('book.xlsx', await writeWorkbook(sheets).toBuffer())
  await open(scratch.path('p.mekiki'), 'rank')
  await page.getByRole('button', { name: 'Open a table' }).click()
  await choosePath(page, book)
  await expect(page.getByText('Only the sheet "Old" is read, and not "New"')).toBeVisible()
  await page.getByLabel('Rows to rank', { exact: true }).selectOption('file')
  await choosePath(page, book)
  const second = page.getByRole('group', { name: 'The table to rank' })
  await second.getByLabel('Sheet').selectOption('New')
  await expect(second.getByText('12 rows, 9 columns')).toBeVisible()
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Rank', exact: true }).click()
  await expect(page.getByText('12 rows · learned from book.xlsx')).toBeVisible()
})

test("the study runs with changed settings, beside the paper's figures", async ({ page, open, scratch }) => {
  await open(scratch.path('p.mekiki'), 'study')
  await page.getByRole('button', { name: 'Advanced' }).click()
  await page.getByLabel('Draws to average over').fill('2')
  await page.getByLabel('Seed').fill('7')
  await page.getByLabel('Numbers of bins').fill('10.5')
  await expect(page.getByText('Give up to 10 whole numbers')).toBeVisible()
  await page.getByLabel('Numbers of bins').fill('20, 1000')
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Run', exact: true }).click()
  await page.getByRole('tab', { name: '2. A new class' }).click()
  await page.reload()
  await expect(page.getByText('from seed 7')).toBeVisible()
  await expect(page.getByRole('columnheader', { name: '20 bins, 1:9' })).toBeVisible()
  await expect(page.getByRole('row', { name: /^Naive Bayes/ }).first()).toContainText('(0.755)')
  await expect(page.getByRole('img', { name: 'ROC curves' }).locator('svg')).toBeVisible()
  await expectAccessible(page)
})
