import { DOCUMENT_WRITERS } from '../support/documents'
import { encode } from '../support/encode'
import { choosePath, expect, expectAccessible, test } from './workbench'

const TEXT = [
  '長雨が園芸に影響を与えた。雨は客足に影響を与えている。',
  '<b>市</b>が調査を行った。',
  ...['調査', '検査', '点検'].flatMap((noun) => [`県が${noun}を行う。`, `国が${noun}をぶちかます。`]),
].join('\r\n')

test('adds a file, browses and searches it, adopts a pattern, and removes the file', async ({
  page,
  open,
  scratch,
}) => {
  await open(scratch.path('p.mekiki'), 'corpus')
  await expect(page.getByText('No text yet')).toBeVisible()
  await expectAccessible(page)

  await page.getByRole('button', { name: 'Add files' }).click()
  await choosePath(page, scratch.write('記事.txt', encode(TEXT, 'Shift_JIS')))
  await expect(page.getByLabel('Encoding')).toContainText('Shift_JIS (detected)')
  await expect(page.getByRole('cell', { name: '雨は客足に影響を与えている。' })).toBeVisible()
  await expectAccessible(page)
  await page.getByLabel('Encoding').selectOption('UTF-8')
  await expect(page.getByRole('alert')).toContainText('記事.txt:1: this is not valid UTF-8')
  await page.getByLabel('Encoding').selectOption('')
  await page.getByRole('button', { name: 'Add to the corpus' }).press('Enter')
  await expect(page.getByText('Added 9 sentences from 1 file, with 4 candidates.')).toBeVisible()
  await expect(page.getByRole('group', { name: 'With a candidate' })).toContainText(
    '67% of sentences, 6 times',
  )

  await page.getByRole('searchbox').fill('をおこなう')
  await expect(page.getByRole('table', { name: 'Candidates' }).getByRole('row')).toHaveCount(4)
  await page.getByRole('row', { name: '調査 を行う 2 2' }).press('Enter')
  await expect(page.getByRole('table', { name: 'Examples' })).toContainText('市が調査を行った。記事.txt:2')
  await expectAccessible(page)

  await page.getByRole('tab', { name: 'Search sentences' }).click()
  await page.getByRole('searchbox').fill('影響')
  await expect(page.getByText('2 sentences found')).toBeVisible()
  await expect(page.locator('mark')).toHaveText(['影響', '影響'])
  await expectAccessible(page)

  await page.getByRole('tab', { name: 'New patterns' }).click()
  await page.getByRole('button', { name: 'Look for patterns' }).click()
  await page.getByRole('button', { name: 'Add をぶちかます' }).click()
  await expect(page.getByRole('button', { name: 'Added' })).toBeVisible()
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Rescan' }).click()
  await expect(page.getByRole('group', { name: 'Distinct candidates' })).toContainText('7')
  await expect(page.getByRole('button', { name: 'Rescan' })).toBeHidden()

  await page.getByRole('tab', { name: 'Files' }).click()
  await page.getByRole('button', { name: 'Remove 記事.txt' }).click()
  await expectAccessible(page)
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click()
  await expect(page.getByText('No text yet')).toBeVisible()
})

test('a changed file is kept beside its earlier text until that is removed', async ({
  page,
  open,
  scratch,
}) => {
  await open(scratch.path('p.mekiki'), 'corpus')
  for (const opening of ['四月の報告だ。', '五月の報告だ。']) {
    await page.getByRole('button', { name: 'Add files' }).click()
    await choosePath(page, scratch.write('報告.txt', opening + TEXT))
    await page.getByRole('button', { name: 'Add to the corpus' }).click()
    await expect(page.getByRole('tab', { name: 'Search sentences' })).toBeVisible()
  }
  const note = page.getByText('about 9 sentences in both are counted twice')
  await expect(note).toBeVisible()
  await page.getByRole('button', { name: 'Remove the earlier text' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Remove', exact: true }).click()
  await expect(note).toBeHidden()
  await expect(page.getByRole('group', { name: 'With a candidate' })).toContainText(
    '60% of sentences, 6 times',
  )
})

test('what an import left out stays on show through later files and other screens', async ({
  page,
  open,
  scratch,
}) => {
  await open(scratch.path('p.mekiki'), 'corpus')
  async function add(name: string, content: string | Buffer, shown: string) {
    await page.getByRole('button', { name: 'Add files' }).click()
    await choosePath(page, scratch.write(name, content))
    await expect(page.getByRole('dialog')).toContainText(shown)
    await page.getByRole('button', { name: 'Add to the corpus' }).click()
  }
  await add(
    'rows.csv',
    'id,text\n1,市が調査を行った。\n2,県が,点検を行った。\n3,雨が降った。\n',
    '雨が降った。',
  )
  const rejected = page.getByText('Row left out: rows.csv:3')
  await expect(rejected).toBeVisible()
  await add('report.pdf', DOCUMENT_WRITERS['a.pdf'](['国が検査を行った。']), '国が検査を行った。')
  await expect(page.getByText('Added 1 sentence from 1 file')).toBeVisible()
  await page.getByRole('link', { name: 'Rewrite a text' }).click()
  await page.goBack()
  await rejected.locator('xpath=ancestor::*[@role="alert"]').getByRole('button', { name: 'Close' }).click()
  await expect(rejected).toBeHidden()
})
