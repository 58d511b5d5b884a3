import { mekikiJson } from '../support/cli'
import { toJsonLines } from '../support/scratch'
import { choosePath, expect, expectAccessible, pressWhenReady, test } from './workbench'

test.use({ isNamed: false })

const PAIRS = toJsonLines(
  ['延びた', '中止された'].map((verb) => ({ source: '会議は延期された。', candidate: `会議は${verb}。` })),
)

test('a newcomer names a job and a file, says who they are, and a second window follows', async ({
  page,
  context,
  open,
  scratch,
}) => {
  const project = scratch.path('study.mekiki')
  await open()
  await page.getByRole('button', { name: 'Rate paraphrases and compare systems' }).click()
  await choosePath(page, scratch.write('pairs.jsonl', PAIRS), { isLast: false })
  await choosePath(page, project)
  await page.getByRole('button', { name: 'Add', exact: true }).click()
  const navigation = page.getByRole('navigation')
  await expect(navigation.getByRole('group')).toHaveCount(3)
  await page.getByRole('main').getByRole('link', { name: 'Rate pairs' }).click()
  await expect(page.getByRole('combobox', { name: 'Your name' })).toBeFocused()
  await page.keyboard.type('Rater 1\n')
  await pressWhenReady(page, 'y')
  await expect(page.getByRole('status')).toHaveText('1 of 2 answered')
  expect(mekikiJson(['annotators', 'list', project])).toMatchObject([{ annotator: 'Rater 1' }])

  const opened = context.waitForEvent('page')
  await page.getByRole('button', { name: 'Open in a new window' }).click()
  const second = await opened
  await second.getByRole('link', { name: 'Home' }).click()
  await expect(second.getByRole('group', { name: 'Rated' })).toContainText('50.0%')
  await expect(second.getByRole('region', { name: 'Next step' })).toContainText('Rate pairs')
  await pressWhenReady(page, 'n')
  await expect(second.getByRole('region', { name: 'Next step' })).toContainText('Compare the systems')
  await expect(second.getByRole('img', { name: 'Progress over time' })).toBeVisible()
  await expectAccessible(second)
})

test('fault: a change made while a screen is first being read still shows', async ({
  page,
  open,
  scratch,
}) => {
  const project = scratch.path('study.mekiki')
  mekikiJson(['pairs', 'add', project, scratch.write('pairs.jsonl', PAIRS)])
  await open(project, 'file')
  await expect(page.getByRole('button', { name: 'Back up now' })).toBeVisible()
  await page.route(
    '**/workflows.status',
    async (route) => {
      const response = await route.fetch()
      const refreshed = page.waitForRequest('**/read/projects.*')
      mekikiJson(['pairs', 'add', project, '-'], '{"source":"雨だ","candidate":"雨です"}')
      await refreshed
      await route.fulfill({ response })
    },
    { times: 1 },
  )
  await page.getByRole('link', { name: 'Home' }).click()
  await expect(page.getByRole('group', { name: 'Pairs', exact: true })).toContainText('3')
})

test('an empty project asks for its job, and another can be added and removed', async ({
  page,
  open,
  scratch,
}) => {
  await open(scratch.path('empty.mekiki'))
  const navigation = page.getByRole('navigation')
  await page.getByRole('button', { name: 'Rank the rows of a table' }).click()
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Rank')
  await navigation.getByRole('link', { name: 'Home' }).click()
  await page.getByRole('button', { name: 'Add a job' }).click()
  await page.getByRole('button', { name: 'Share the work with a team' }).click()
  await navigation.getByRole('link', { name: 'Home' }).click()
  await expect(navigation.getByRole('link', { name: 'Agreement' })).toBeVisible()
  await page.getByRole('button', { name: 'Remove this job' }).last().click()
  await expect(navigation.getByRole('link', { name: 'Agreement' })).toBeHidden()
})
