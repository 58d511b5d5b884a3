import { copyFileSync, rmSync } from 'node:fs'
import { mekikiJson } from '../support/cli'
import { choosePath, expect, expectAccessible, pressWhenReady, test } from './workbench'

test('makes a project, backs it up, and restores the backup once the file is damaged', async ({
  page,
  open,
  scratch,
}) => {
  const server = await open()
  await expect(page.getByRole('heading', { name: 'Mekiki' })).toBeVisible()
  await expectAccessible(page)
  await page.getByRole('button', { name: 'New project' }).click()
  await expectAccessible(page)
  await choosePath(page, scratch.path('研究'))
  await page.getByRole('link', { name: 'File and backups' }).click()
  await page.getByRole('button', { name: 'Back up now' }).click()
  await expect(page.getByRole('cell', { name: 'On request' })).toBeVisible()
  await expectAccessible(page)
  await server.stop()

  scratch.write('研究.mekiki', 'not a database any more'.repeat(100))
  await open()
  await page.getByRole('button', { name: '研究' }).click()
  await expect(page.getByRole('alert')).toContainText('this is not a Mekiki project')
  await page.getByRole('button', { name: 'Restore' }).click()
  await choosePath(page, scratch.path('restored.mekiki'))
  await expect(page).toHaveTitle(/restored – Mekiki/)
})

test('nothing of one project shows in the next, and going back returns to the first', async ({
  page,
  open,
  scratch,
}) => {
  mekikiJson(['corpus', 'add', scratch.path('one.mekiki'), '-'], '市は橋の点検を行った。\n')
  mekikiJson(['corpus', 'add', scratch.path('two.mekiki'), '-'], '雨が日程に影響を与えた。\n')
  await open(scratch.path('one.mekiki'), 'try')
  await page.getByRole('textbox').fill('調査を行う。')
  await page.getByRole('link', { name: 'Judge paraphrases', exact: true }).click()
  await expect(page.locator('[data-item]')).toContainText('点検を行う')

  await page.getByRole('button', { name: 'one', exact: true }).click()
  await page.getByRole('menuitem', { name: 'Open project' }).click()
  await choosePath(page, scratch.path('two.mekiki'))
  await expect(page).toHaveTitle(/two – Mekiki/)
  await page.getByRole('link', { name: 'Rewrite a text', exact: true }).click()
  await expect(page.getByRole('textbox')).toHaveValue('')
  await page.getByRole('link', { name: 'Judge paraphrases', exact: true }).click()
  await pressWhenReady(page, 'y')
  await expect(page.getByText('1 answered')).toBeVisible()
  expect(mekikiJson(['judgments', 'list', scratch.path('two.mekiki')])).toMatchObject([{ n: '影響' }])

  await page.evaluate(() => history.go(-3))
  await expect(page).toHaveTitle('Judge paraphrases – one – Mekiki')
  await expect(page.locator('[data-item]')).toContainText('点検を行う')
  await expect(page.getByText('0 answered')).toBeVisible()
})

test('when the file goes, the window says so, and goes on in a copy that has every answer', async ({
  page,
  open,
  scratch,
}) => {
  const [project, other] = [scratch.path('p.mekiki'), scratch.path('other.mekiki')]
  mekikiJson(['corpus', 'add', project, '-'], '市は橋の点検を行った。\n雨が日程に影響を与えた。\n')
  mekikiJson(['corpus', 'add', other, '-'], '県は水質の調査を行った。\n')
  await open(project, 'judge')
  await pressWhenReady(page, 'y')
  await expect(page.getByText('1 answered')).toBeVisible()
  rmSync(project)
  const dialog = page.getByRole('dialog', { name: 'The project file has gone' })
  await expect(dialog).toBeVisible()
  await expectAccessible(page)
  await dialog.getByRole('button', { name: 'Save a copy' }).click()
  await choosePath(page, scratch.path('saved.mekiki'))
  await expect(page).toHaveTitle(/saved – Mekiki/)
  expect(mekikiJson(['judgments', 'list', scratch.path('saved.mekiki')])).toHaveLength(1)

  copyFileSync(other, scratch.path('saved.mekiki'))
  await expect(dialog).toContainText('written over')
  await dialog.getByRole('button', { name: 'Open what is there now' }).click()
  await page.getByRole('link', { name: 'Judge paraphrases', exact: true }).click()
  await expect(page.getByText('0 answered')).toBeVisible()
})
