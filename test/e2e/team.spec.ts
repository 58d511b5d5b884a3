import { readFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { mekikiJson } from '../support/cli'
import { toJsonLines } from '../support/scratch'
import { choosePath, expect, expectAccessible, pressWhenReady, test } from './workbench'

/** What A, B and C each press. */
const KEYS = { 影響: 'yyy', 感動: 'yyn', 調査: 'nnn', 指導: 'ynn' }
const TEXT = '雨が影響を与えた。歌が感動を与えた。市が調査を行った。師が指導を行った。'
const GUIDELINES = 'Judge by meaning, <b>not</b> by style.'

const press = (page, name, role = 'button') => page.getByRole(role, { name, exact: true }).press('Enter')
const figure = (page, name) => page.getByRole('group', { name, exact: true })

async function judgeAs(page, person: number, count: number) {
  const card = page.getByRole('region', { name: 'Item to judge' })
  const [before] = /\d+/.exec(await page.getByText(/of 4 answered/).innerText())
  for (let done = 1; done <= count; done++) {
    const [, , noun] = (await card.getAttribute('data-item')).split('\t')
    await pressWhenReady(page, KEYS[noun][person])
    await expect(page.getByText(`${Number(before) + done} of 4 answered`)).toBeVisible()
  }
}

async function previewMerge(page, path) {
  await press(page, 'Choose files')
  await choosePath(page, path)
  await expect(page.getByRole('heading', { name: 'What would change' })).toBeVisible()
}

async function merge(page, path) {
  await previewMerge(page, path)
  await press(page, 'Merge')
  await expect(page.getByRole('heading', { name: 'Who still owes what' })).toBeVisible()
}

test('a supervisor and three annotators build a gold set and report on it', async ({
  page,
  open,
  scratch,
}) => {
  test.setTimeout(420_000)
  const project = scratch.path('study.mekiki')
  const fileOf = (name) => scratch.path(`round-1-${name}.mekiki`)
  mekikiJson(['corpus', 'add', project, scratch.write('text.txt', TEXT)])

  await test.step('write guidelines and assign', async () => {
    const server = await open(project, 'assign?tab=guidelines')
    const draft = page.getByRole('textbox', { name: 'Guidelines' })
    await draft.fill(GUIDELINES)
    await press(page, 'Merge', 'link')
    await page.goBack()
    await page.reload()
    await expect(draft).toHaveValue(GUIDELINES)
    await press(page, 'Save as version 1')
    await expect(page.getByText('Version 1 is in force.')).toBeVisible()
    await expectAccessible(page)
    await press(page, 'Hand out items', 'tab')
    await page.getByRole('textbox', { name: 'Annotators' }).fill('A, B、C')
    await page.getByRole('textbox', { name: 'Items', exact: true }).fill('4')
    await expect(page.getByRole('row', { name: 'C 4 4 round-1-C.mekiki' })).toBeVisible()
    await expectAccessible(page)
    await press(page, 'Write the files')
    await choosePath(page, scratch.root)
    await expect(page.getByText(/Give each person their file/)).toBeVisible()
    await expect(page.getByRole('textbox', { name: 'Annotators' })).toBeDisabled()
    await server.stop()
  })

  await test.step('each judges on their own laptop, and C sends a half-done copy first', async () => {
    for (const [person, name] of ['A', 'B', 'C'].entries()) {
      const server = await open(fileOf(name))
      await expect(page.getByText(`Answering as ${name}`)).toBeVisible()
      await expect(page.getByRole('complementary', { name: 'Guidelines, version 1' })).toContainText(
        GUIDELINES,
      )
      await judgeAs(page, person, 1)
      if (name === 'C') {
        await expectAccessible(page)
        await press(page, 'Save a copy to send back')
        await choosePath(page, scratch.path('early.mekiki'))
        await expect(page.getByText(/Saved .*early/)).toBeVisible()
      }
      await judgeAs(page, person, 3)
      await server.stop()
    }
  })

  await test.step('merge', async () => {
    await open(project, 'merge')
    await previewMerge(page, scratch.path('early.mekiki'))
    await expect(page.getByRole('row', { name: /round-1 C.* 1 \/ 4 3/ })).toBeVisible()
    await expectAccessible(page)
    await press(page, 'Cancel')
    for (const name of ['C', 'A', 'B']) await merge(page, fileOf(name))
    await expect(page.getByRole('cell', { name: 'Complete' })).toHaveCount(3)
    await previewMerge(page, scratch.path('early.mekiki'))
    await expect(page.getByText(/already has everything/)).toBeVisible()
  })

  await test.step('agreement, worked by hand', async () => {
    await press(page, 'Agreement', 'link')
    // Two items agree wholly and two by a third; half of all answers are yes.
    await expect(figure(page, 'Raw agreement')).toContainText('66.7%')
    await expect(figure(page, "Fleiss' κ")).toContainText('0.333')
    await expect(figure(page, "Krippendorff's α")).toContainText('0.389')
    await expect(page.getByRole('row', { name: /A – B 4 0\.750.* 0\.500/ })).toBeVisible()
    await expectAccessible(page)
  })

  await test.step('adjudicate and freeze', async () => {
    await press(page, 'Adjudicate 2 disagreements', 'link')
    await expect(figure(page, 'Votes')).toHaveText(/^Votes(Yes|No){3}$/)
    await expectAccessible(page)
    for (const done of [1, 2]) {
      await pressWhenReady(page, 'y')
      await expect(page.getByText(`${done} of 2 answered`)).toBeVisible()
    }
    await press(page, 'Freeze a version', 'link')
    await expect(figure(page, 'Adjudicated')).toContainText('2')
    await press(page, 'Freeze')
    await press(page.getByRole('dialog', { name: 'Freeze v1?' }), 'Freeze')
    await expect(page.getByRole('row', { name: /v1 Paraphrases .* 4 2 2$/ })).toBeVisible()
    await expectAccessible(page)
  })

  await test.step('score a system that always says yes', async () => {
    const rows = mekikiJson(['gold', 'show', project]).map(({ n, c, v, form }) => ({
      n,
      c,
      v,
      form,
      synonymous: true,
    }))
    await press(page, 'Score systems', 'tab')
    await press(page, 'Add a system’s output')
    await choosePath(page, scratch.write('always.jsonl', toJsonLines(rows)))
    await expect(page.getByRole('table', { name: 'Scores against v1' })).toContainText(
      /always4 \/ 40\.750.*1\.000.*0\.857/,
    )
    await expect(page.getByRole('alert').filter({ hasText: 'Not held out' })).toContainText('4 of these 4')
    await press(page, 'Rename: always')
    await page.getByRole('textbox', { name: 'Name of the system' }).fill('Yes-man')
    await page.keyboard.press('Enter')
    await expect(page.getByRole('cell', { name: 'Yes-man', exact: true })).toBeVisible()
    await expect(figure(page, 'Δ F')).toContainText('No detectable difference')
    await expectAccessible(page)
  })

  await test.step('publish, and pass the labels to another tool', async () => {
    await press(page, 'Publish', 'link')
    await press(page, 'Write the report')
    await choosePath(page, scratch.path('report'))
    await expect(page.getByText(/Done\. Open/)).toBeVisible()
    await expectAccessible(page)
    await press(page, 'Other tools', 'tab')
    await press(page, 'Export')
    await choosePath(page, scratch.path('labels.jsonl'))
    await expect(page.getByText('Wrote 4 items to labels.jsonl.')).toBeVisible()
    await page.getByRole('textbox', { name: 'Annotator' }).fill('D')
    await press(page, 'Choose a file to import')
    await choosePath(page, scratch.path('labels.jsonl'))
    await expect(page.getByText('This adds 0 instances and 4 judgments.')).toBeVisible()
    await page.getByRole('dialog').getByRole('button', { name: 'Import' }).click()
    await expect(page.getByText('Added 0 instances and 4 judgments.')).toBeVisible()
    await expectAccessible(page)

    expect(readFileSync(scratch.path('report/release.jsonl'), 'utf8')).not.toContain('雨が')
    await page.goto(pathToFileURL(scratch.path('report/report.html')).href)
    await expect(page.getByRole('row', { name: /Fleiss' κ 0\.333/ })).toBeVisible()
  })
})

test('a whole queue is handed out, handed on and withdrawn, and people are renamed, joined and set aside', async ({
  page,
  open,
  scratch,
}) => {
  const project = scratch.path('study.mekiki')
  const row = (name: RegExp) => page.getByRole('row', { name })
  const dialog = page.getByRole('dialog')
  mekikiJson(['corpus', 'add', project, scratch.write('text.txt', TEXT)])
  const answers = 'n,c,v,form,verdict,annotator\n影響,を,与える,する,yes,user-3\n影響,を,与える,する,no,B\n'
  mekikiJson(['judgments', 'add', project, scratch.write('answers.csv', answers)])
  await open(project, 'assign')
  await page.getByRole('textbox', { name: 'Annotators' }).fill('Tnaka, B')
  await press(page, 'Write the files')
  await choosePath(page, scratch.root)
  await expect(page.getByText(/Give each person their file/)).toBeVisible()
  await expect(page.getByRole('button', { name: 'Write the files' })).toBeHidden()
  await press(page, 'Plan another round')
  await expect(page.getByText('Nothing to hand out yet')).toBeVisible()
  await press(page, 'Handed out', 'tab')
  await press(page, 'Hand on: round-1 Tnaka')
  await dialog.getByLabel('Hand to').first().fill('C')
  await press(dialog, 'Write the file')
  await choosePath(page, scratch.root)
  await expect(row(/round-1 C/)).toBeVisible()
  await press(page, 'Withdraw: round-1 B')
  await press(dialog, 'Withdraw')
  await expect(row(/^round-1 /)).toHaveCount(1)

  await press(page, 'Annotators', 'link')
  await press(page, 'Rename: B')
  await dialog.getByRole('textbox', { name: 'New name' }).fill('馬場')
  await page.keyboard.press('Enter')
  await expect(row(/^馬場 B/)).toBeVisible()
  await press(page, 'Join: user-3')
  await dialog.getByLabel('The same person as').first().click()
  await page.getByRole('option', { name: '馬場' }).click()
  await press(dialog, 'Join')
  await expect(page.getByRole('table', { name: 'Conflicts' })).toContainText('馬場')
  await expectAccessible(page)
  await page.getByRole('table', { name: 'Conflicts' }).getByRole('row').nth(1).click()
  await expect(dialog.getByRole('group', { name: 'Votes' })).toBeVisible()
  await page.keyboard.press('Escape')
  await press(page, 'Separate: user-3')
  await press(dialog, 'Separate')
  await press(page, 'Set aside: user-3')
  await press(dialog, 'Set aside')
  await expect(page.getByRole('button', { name: 'Bring back: user-3' })).toBeVisible()
  await expectAccessible(page)
})

/** What A, B and C each press for a candidate's meaning. Everyone gives its fluency a 4. */
const RATINGS = { 延びた: '434', 中止: '114', 飲む: '444', 捨てる: '121', 猫: '114' }
const PAIRS =
  'id,source,AlphaGPT,BetaRules\nown-1,会議は来週に延期された。,会議は来週に延びた。,会議は中止された。\nown-2,食後に薬を服用する。,食後に薬を飲む。,食後に薬を捨てる。\n'

test('three annotators rate pairs in their own files, and the supervisor merges, adjudicates and freezes', async ({
  page,
  open,
  scratch,
}) => {
  test.setTimeout(420_000)
  const project = scratch.path('study.mekiki')
  const fileOf = (name) => scratch.path(`round-1-${name}.mekiki`)
  const questions = ['meaning', 'fluency'].map((name) => ({
    name,
    prompt: `Rate its ${name}.`,
    type: 'scale',
    min: 1,
    max: 4,
  }))
  mekikiJson(['questions', 'set', project, '-'], JSON.stringify(questions))
  mekikiJson(['pairs', 'add', project, scratch.write('outputs.csv', PAIRS)])
  const expectBlind = () =>
    expect(page.locator('body')).not.toContainText(/AlphaGPT|BetaRules|own-\d|outputs\.csv|@/)

  await test.step('assign every pair, with a check', async () => {
    const server = await open(project, 'assign?source=pairs')
    await page.getByRole('textbox', { name: 'Annotators' }).fill('A, B, C')
    await page.getByRole('combobox', { name: 'Check items' }).click()
    await page.getByRole('option', { name: 'From a file of answers…' }).click()
    await choosePath(
      page,
      scratch.write('checks.csv', 'source,candidate,meaning\n食後に薬を服用する。,猫が走る。,1\n'),
    )
    await expect(page.getByRole('row', { name: 'C 5 10 8 1 round-1-C.mekiki' })).toBeVisible()
    await expectAccessible(page)
    await press(page, 'Write the files')
    await choosePath(page, scratch.root)
    await expect(page.getByText(/Give each person their file/)).toBeVisible()
    await server.stop()
  })

  await test.step('each rates offline', async () => {
    for (const [person, name] of ['A', 'B', 'C'].entries()) {
      const server = await open(fileOf(name))
      for (let done = 0; done < 10; done += 2) {
        await expect(page.getByText(`${done} of 10 answered`)).toBeVisible()
        const candidate = await figure(page, 'Candidate').innerText()
        await expectBlind()
        await pressWhenReady(
          page,
          Object.entries(RATINGS).find(([word]) => candidate.includes(word))[1][person],
        )
        await expect(page.getByText(`${done + 1} of 10 answered`)).toBeVisible()
        await pressWhenReady(page, '4')
      }
      await expect(page.getByText('10 of 10 answered')).toBeVisible()
      await server.stop()
    }
  })

  await test.step('merge, and see who failed the check', async () => {
    await open(project, 'merge')
    for (const name of ['A', 'B']) await merge(page, fileOf(name))
    await previewMerge(page, fileOf('C'))
    await expect(page.getByRole('row', { name: /C meaning 1 \/ 1 0\.000.* 3\.000 \+3\.000/ })).toBeVisible()
    await expectAccessible(page)
    await press(page, 'Merge')
    await expect(page.getByRole('cell', { name: 'Complete' })).toHaveCount(3)
    await press(page, 'Annotators', 'link')
    await expect(page.getByRole('row', { name: /A meaning 1 \/ 1 1\.000/ })).toBeVisible()
  })

  await test.step('agreement, worked by hand', async () => {
    await press(page, 'Agreement', 'link')
    await expect(page.getByText(/^Level: ordinal/)).toBeVisible()
    // Squared distances add up to 22 within the items and to 267 among all 12 ratings: 1 − 11 × (22 / 2) / 267.
    await expect(figure(page, 'Interval α')).toContainText('0.547')
    await expect(figure(page, 'Exact agreement')).toContainText('4 items, 3 annotators')
    await expectAccessible(page)
  })

  await test.step('rule on the one wide disagreement, and freeze both questions', async () => {
    await press(page, 'Adjudicate 1 disagreement', 'link')
    await expect(figure(page, 'Candidate')).toContainText('中止')
    await expectBlind()
    await expectAccessible(page)
    await pressWhenReady(page, '1')
    await expect(page.getByText('1 of 1 answered')).toBeVisible()
    await press(page, 'Freeze a version', 'link')
    await expect(figure(page, 'Averaged')).toContainText('2')
    await press(page, 'Freeze')
    await press(page.getByRole('dialog', { name: 'Freeze v1?' }), 'Freeze')
    await expect(page.getByRole('row', { name: /v1 meaning .* 4 1 1 2$/ })).toBeVisible()
    await expect(page.getByRole('row', { name: /v1 fluency .* 4 4 0 0$/ })).toBeVisible()
    await expectAccessible(page)
    const labels = mekikiJson(['gold', 'show', project, '--question', 'meaning'])
    expect(labels.map(({ id, system, verdict }) => `${id} ${system} ${verdict}`).sort()).toEqual([
      'own-1 AlphaGPT 3.666667',
      'own-1 BetaRules 1',
      'own-2 AlphaGPT 4',
      'own-2 BetaRules 1.333333',
    ])
  })
})
