import { mekikiJson } from '../support/cli'
import { VERB_CORPUS } from '../support/verb-corpus'
import { expect, expectAccessible, test } from './workbench'

test('learns verb similarity, and walks from a verb to its neighbours by keyboard', async ({
  page,
  open,
  scratch,
}) => {
  const project = scratch.path('verbs.mekiki')
  await open(project, 'similarity')
  await expect(page.getByText('There is no corpus yet')).toBeVisible()
  await expectAccessible(page)

  mekikiJson(['corpus', 'add', project, scratch.write('verbs.txt', VERB_CORPUS)])
  await page.getByRole('button', { name: 'Advanced' }).click()
  await page.getByLabel('Groups of verbs').fill('8')
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Learn from the corpus' }).click()
  await expect(page.getByText('9 verbs in 8 groups')).toBeVisible({ timeout: 30_000 })

  const search = page.getByRole('textbox', { name: 'Verb' })
  await search.fill('食べました')
  await search.press('Enter')
  await expect(page.getByRole('heading', { name: 'Verbs like 食べる' })).toBeVisible()
  const nearest = page.getByRole('row').nth(1)
  await expect(nearest).toContainText(/焼く|煮る/)
  await expect(nearest).toContainText('魚を')
  await expectAccessible(page)
  await nearest.press('Enter')
  await expect(search).toHaveValue(/焼く|煮る/)

  await search.fill('泳ぐ')
  await search.press('Enter')
  await expect(page.getByText('Nothing was learned about 泳ぐ')).toBeVisible()

  mekikiJson(['corpus', 'add', project, scratch.write('more.txt', '海で泳ぐ。\n')])
  await expect(page.getByText('The corpus has changed')).toBeVisible()
  await expectAccessible(page)
})
