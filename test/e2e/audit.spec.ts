import { mekikiJson } from '../support/cli'
import { flawedRows } from '../support/flawed-rows'
import { toJsonLines } from '../support/scratch'
import { topicRows } from '../support/topics'
import { expect, expectAccessible, pressWhenReady, test } from './workbench'

test('audits one file, decides from its figures, and reviews the misleading instances', async ({
  page,
  open,
  scratch,
}) => {
  const project = scratch.path('a.mekiki')
  mekikiJson(['instances', 'add', project, scratch.write('rows.jsonl', toJsonLines(flawedRows()))])
  await open(project, 'audit')
  await page.getByRole('button', { name: 'Run the audit' }).click()
  const nearCopies = page.getByRole('group', { name: 'Near copies', exact: true })
  await expect(page.getByRole('row', { name: /shop: north/ })).toBeVisible()
  await expectAccessible(page)

  await nearCopies.getByRole('button', { name: '1' }).click()
  await expect(page.getByText(/Near copy: chat1 /)).toBeVisible()
  await page.getByRole('tab', { name: 'One at a time' }).click()
  await pressWhenReady(page, 'm')
  await expect(page.getByText('Nothing is left in this queue')).toBeVisible()
  await page.getByRole('link', { name: 'Back to the audit' }).first().click()
  await expect(nearCopies).toContainText('1 instance decided.')
  await page.getByRole('button', { name: 'Audit again' }).click()
  await expect(nearCopies.getByRole('button')).toHaveCount(0)

  const target = topicRows({ count: 120, domain: 'news', seed: 1 }).map((row) => ({
    ...row,
    text: row.text.replace(/や..や../, ''),
  }))
  mekikiJson(['instances', 'add', project, scratch.write('news.jsonl', toJsonLines(target))])
  await expect(page.getByText('Lock a test set first.')).toBeVisible()
  mekikiJson(['instances', 'lock', project])
  await page.getByRole('button', { name: 'Find misleading instances' }).click()
  await expect(page.getByRole('link', { name: 'Review them' })).toBeVisible()
  await page.getByRole('link', { name: 'Fix wrong labels' }).click()
  await page.getByRole('button', { name: 'Analyse' }).click()
  await page.getByRole('combobox', { name: 'Queue' }).click()
  await page.getByRole('option', { name: 'Misleading instances' }).click()
  await expect(page.getByText(/Without it, these target answers change/)).toBeVisible()
  await expectAccessible(page)
})
