import { choosePath, expect, expectAccessible, test } from './workbench'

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
