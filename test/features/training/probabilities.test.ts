import { expect, test } from 'vitest'
import { range } from '../../../main/engine/collections'
import { suspectsInTable } from '../../../main/features/training/classify/probability-suspects'
import { readProbabilities } from '../../../main/formats/instances/read-probabilities'
import { mekiki } from '../../support/cli'
import { encode } from '../../support/encode'
import { toJsonLines } from '../../support/scratch'
import { scratch } from '../../support/vitest'

const WRONG = [7, 50, 121, 160]
const ROWS = range(200).map((at) => {
  const [truth, other] = at % 2 === 0 ? ['良', '悪'] : ['悪', '良']
  const sure = WRONG.includes(at) ? 0.98 : 0.6 + (at % 39) / 100
  return {
    id: `r${at}`,
    label: WRONG.includes(at) ? other : truth,
    [`p_${truth}`]: sure,
    [`p_${other}`]: 1 - sure,
  }
})

const csvOf = (rows, columns = ['id', 'label', 'p_良', 'p_悪']) =>
  [columns, ...rows.map((row) => columns.map((column) => row[column]))]
    .map((cells) => cells.join(','))
    .join('\r\n')

const suspectsIn = async (content, name = 'a.csv') =>
  suspectsInTable(await readProbabilities(scratch().write(name, content), 'p_', {}))

test('suspects takes probabilities and no text, and prints what it always does', () => {
  const input = toJsonLines([...ROWS, { id: '「"a"」' }])
  const { stdout, stderr } = mekiki(['suspects', '-', '--probability-prefix', 'p_', '--json'], input)
  const rows = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect(rows.filter(({ score }) => score > 0.5).map(({ id }) => id)).toEqual(WRONG.map((at) => `r${at}`))
  expect([rows[7], rows[200]]).toEqual([
    {
      id: 'r7',
      score: expect.any(Number),
      label: '良',
      suggested: '悪',
      reasons: ['mislabelled'],
      conflicts: [],
    },
    { id: '「"a"」', score: 0, label: null, suggested: null, reasons: ['unlabelled'], conflicts: [] },
  ])
  expect(stderr).toContain('instances with no label, which are not used: 1')
})

test('the table ends by saying how far to go, and in-sample probabilities are pointed out', () => {
  const print = (rows) => mekiki(['suspects', '-', '--probability-prefix', 'p_'], csvOf(rows)).stderr
  expect(print(ROWS)).toMatch(/^Wrong labels that probably remain: about \d\. The top \d .*\n$/)
  expect(print(ROWS.filter((_, at) => !WRONG.includes(at)))).toContain('look in-sample')
})

test('a sheet as Excel saves it gives the same scores as JSON Lines', async () => {
  const percentages = ROWS.map((row) => ({ ...row, P_良: `${(100 * row['p_良']).toFixed(0)}%`, p_value: 3 }))
  const sheet = encode(csvOf(percentages, ['id', 'label', 'P_良', 'p_悪', 'p_value']), 'Shift_JIS')
  const [messy, clean] = [await suspectsIn(sheet), await suspectsIn(toJsonLines(ROWS), 'a.jsonl')]
  expect([...messy.scores]).toEqual([...clean.scores].map((score) => expect.closeTo(score, 6)))
})

test('each word has its own classes, and copies that disagree name one another', async () => {
  const first = ROWS.map((row) => ({ ...row, word: '甲', text: row.id === 'r1' ? 'Ｒ０' : row.id }))
  const second = ROWS.map((row) => ({
    word: '乙',
    label: row.label === '良' ? 1 : 0,
    p_1: row['p_良'],
    p_0: row['p_悪'],
  }))
  const { scores, conflicts, ids } = await suspectsIn(toJsonLines([...first, ...second]), 'a.jsonl')
  expect([...conflicts]).toEqual([
    [0, ['r1']],
    [1, ['r0']],
  ])
  expect(scores[207]).toBeCloseTo(scores[7])
  expect(ids.at(207)).toBe('208')
})

test.each([
  [
    'a class without a column',
    csvOf(ROWS.with(3, { ...ROWS[3], label: '並' })),
    /a\.csv:5: no column holds .*"並"/,
  ],
  ['a sum that is not 1', csvOf(ROWS.with(3, { ...ROWS[3], p_良: 0.9 })), /a\.csv:5: .* sum to 1\.530/],
  [
    'a cell that is no number',
    csvOf(ROWS.with(3, { ...ROWS[3], p_良: 'nan' })),
    /a\.csv:5: "p_良" is not a probability/,
  ],
  ['logits', csvOf(ROWS.with(0, { ...ROWS[0], p_良: 2, p_悪: -1 })), /a\.csv:2: "p_良" is not a probability/],
  [
    'a class that no row has',
    csvOf(
      ROWS.map((row) => ({ ...row, p_良: row['p_良'] - 0.01, p_悪: row['p_悪'] / 2, p_並: 0.3 })),
      ['label', 'p_良', 'p_悪', 'p_並'],
    ),
    /"p_並" is of a class that no row/,
  ],
  ['swapped columns', csvOf(ROWS).replace('p_良,p_悪', 'p_悪,p_良'), /do not line up with the classes/],
  ['another prefix', csvOf(ROWS).replaceAll('p_', 'q_'), /no column "p_…"/],
  ['no labels', csvOf(ROWS, ['id', 'p_良', 'p_悪']), /no column "label"/],
])('fault: %s is refused', async (_, content, message) => {
  await expect(suspectsIn(content)).rejects.toThrow(message)
})
