import { existsSync, readFileSync } from 'node:fs'
import { mekikiJson } from '../support/cli'
import { toJsonLines } from '../support/scratch'
import { topicRows } from '../support/topics'
import { choosePath, expect, expectAccessible, test } from './workbench'

test('one labelled file is evaluated, its runs are named, and its results are saved and published', async ({
  page,
  open,
  scratch,
}) => {
  const project = scratch.path('a.mekiki')
  const rows = topicRows({ count: 90, domain: 'chat', wrong: 0.1 }).map((row, at) => ({
    ...row,
    split: at < 60 ? 'train' : 'test',
  }))
  mekikiJson(['instances', 'add', project, '-'], toJsonLines(rows))
  await open(project, 'runs')
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  async function saved(name: string) {
    await choosePath(page, scratch.path(name))
    await expect.poll(() => existsSync(scratch.path(name)), { timeout: 30_000 }).toBe(true)
  }

  await test.step('cross-validate with no form', async () => {
    await button('Run').click()
    await expect(page.getByText('90 instances scored, using 5-fold cross-validation')).toBeVisible()
    await expect(page.getByRole('table', { name: 'By class: Cleaned' }).getByRole('row')).toHaveCount(4)
    await expectAccessible(page)
    await button('Save the table: Scores').click()
    await page.getByRole('menuitem', { name: 'Save as LaTeX' }).click()
    await saved('scores.tex')
    expect(readFileSync(scratch.path('scores.tex'), 'utf8')).toMatch(/5-fold[^]*Macro-F1[^]*Majority class/)
  })

  await test.step("lock the file's own split, and score on it twice", async () => {
    await button('Hold out a test set, or use your own split').click()
    await expectAccessible(page)
    await button('Lock the test set').click()
    await button('Lock').click()
    await expect(page.getByText('have changed since this run')).toBeVisible()
    await button('Advanced').click()
    for (const name of ['first', 'second']) {
      await page.getByRole('textbox', { name: 'Name' }).fill(name)
      await button('Run').click()
      await expect(page.getByText(`${name} · Default model`)).toBeVisible()
    }
    await expect(page.getByText('30 instances scored, using the rows with split = test')).toBeVisible()
    await button('Export the predictions').click()
    await button('Export 30 rows').click()
    await saved('predictions.csv')
    expect(readFileSync(scratch.path('predictions.csv'), 'utf8')).toContain('label,baseline,cleaned,majority')
  })

  await test.step('note a run, and draw the curve', async () => {
    await page.getByRole('tab', { name: 'Run history' }).click()
    await expect(page.getByRole('img', { name: 'Scores over the runs' })).toContainText('second')
    await page.getByRole('row', { name: /first/ }).getByRole('button').click()
    await page.getByRole('textbox', { name: 'Note' }).fill('before the review')
    await button('Save').click()
    await expect(page.getByRole('row', { name: /first/ })).toContainText('before the review')
    await expectAccessible(page)
    await page.getByRole('tab', { name: 'Learning curve' }).click()
    await button('Draw the curve').click()
    await expect(page.getByRole('table', { name: 'Learning curve' }).getByRole('row')).toHaveCount(6)
    await expectAccessible(page)
  })

  await test.step('publish with no gold version', async () => {
    await page.getByRole('tab', { name: 'Results' }).click()
    await page.getByRole('link', { name: 'Publish…' }).click()
    await expect(page.getByText('The latest evaluation of the models')).toBeVisible()
    await button('Write the report').click()
    await saved('report')
    expect(readFileSync(scratch.path('report/tables/model-runs.csv'), 'utf8')).toContain(
      'first,before the review',
    )
  })
})
