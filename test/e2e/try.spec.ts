import { readFileSync } from 'node:fs'
import { choosePath, expect, expectAccessible, test } from './workbench'

const TEXT =
  '😀猛暑が収穫に大きな影響を与えた。<b>県</b>は水質の調査を行った。\n彼は医者が勧める治療を受けた。学生は指導を受けた。'

test('rewrites a pasted text by keyboard, copies it, and exports its rules', async ({
  page,
  context,
  open,
  scratch,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  await open(scratch.path('try.mekiki'), 'try')
  await expect(page.getByText('Paste a text to begin')).toBeVisible()
  await expectAccessible(page)

  await page.getByRole('textbox', { name: 'Text' }).fill(TEXT)
  await expect(page.getByText('4 found, 3 can be rewritten, 0 accepted')).toBeVisible()
  await expect(page.getByText('a clause modifies the noun')).toBeVisible()
  for (const key of ['Escape', 'y', 'n', 'o', 'p']) await page.keyboard.press(key)
  const rewritten = TEXT.replace('大きな影響を与えた', '大きく影響した').replace(
    '指導を受けた',
    '指導してもらった',
  )
  await expect(page.getByText('Copied the result.')).toBeVisible()
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(rewritten)
  const result = page.getByRole('region', { name: 'Result' })
  await expect(result.locator('mark')).toHaveText(['大きく影響した', '指導してもらった'])
  await expectAccessible(page)

  // Choices outlast an edit to another sentence.
  await page.getByRole('textbox', { name: 'Text' }).fill(`はじめに。${TEXT}`)
  await expect(result).toContainText('はじめに。😀猛暑が収穫に大きく影響した。')
  await page.getByRole('checkbox', { name: /水質を調査した/ }).check()
  await expect(result).toContainText('<b>県</b>は水質を調査した。')

  await page.getByRole('button', { name: /Export rules/ }).click()
  await choosePath(page, scratch.path('prh.yml'))
  await expect(page.getByText(/^Saved /)).toBeVisible()
  expect(readFileSync(scratch.path('prh.yml'), 'utf8')).toContain('to: 影響した')
})

test('"Accept the rest" leaves a rewrite that is not sure', async ({ page, open, scratch }) => {
  await open(scratch.path('try.mekiki'), 'try')
  await page
    .getByRole('textbox', { name: 'Text' })
    .fill('警察は原因の調査を行った。当社は業務変革を進めていく。')
  await expect(page.getByText('1 is less than 90% sure')).toBeVisible()
  for (const key of ['Escape', 'a']) await page.keyboard.press(key)
  await expect(page.getByText('2 found, 2 can be rewritten, 1 accepted')).toBeVisible()
  await expect(page.getByRole('region', { name: 'Result' })).toHaveText(
    '警察は原因を調査した。当社は業務変革を進めていく。',
  )
  await expect(page.getByRole('button', { name: /Accept the rest/ })).toBeDisabled()
})
