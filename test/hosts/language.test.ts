import { expect, test, vi } from 'vitest'
import { range } from '../../main/engine/collections'
import { mekiki } from '../support/cli'
import { scratch } from '../support/vitest'

test('figures are explained in the chosen language, or else in the system’s, and results are the same in both', () => {
  const folder = scratch()
  const rows = range(40).map((at) => `${at % 3},${at % 2 ? 'yes' : 'no'}`)
  const table = folder.write('table.csv', `size,class\n${rows.join('\n')}\n`)
  const evaluate = () =>
    mekiki(['ratio', table, '--label', 'class', '--positive', 'yes', '--show', 'evaluation'])
  vi.stubEnv('MEKIKI_HOME', folder.path('home'))
  const english = evaluate()
  expect(english.stderr).toContain('AUC is the chance')

  vi.stubEnv('LC_ALL', 'ja_JP.UTF-8')
  expect(evaluate()).toMatchObject({ stdout: english.stdout, stderr: expect.stringContaining('AUC は、') })

  folder.write('home/preferences.json', '{"language":"en"}')
  expect(evaluate().stderr).toBe(english.stderr)
})
