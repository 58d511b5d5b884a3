import { expect, onTestFinished, test, vi } from 'vitest'
import { erase } from '../../main/core/open'
import { remembered } from '../../main/core/remembered'
import { emptyProject } from '../support/judgments'

/** Gives `value`, and seems to take a second. */
const slowly = (value: string) => () => {
  vi.advanceTimersByTime(1000)
  return value
}

test('only a slow result is kept, and only until its basis changes or something is erased', async () => {
  vi.useFakeTimers({ toFake: ['performance'] })
  onTestFinished(() => void vi.useRealTimers())
  const project = emptyProject()
  const ask = (basis: string, make: () => string) => remembered(project, 'example', basis, make)
  expect([ask('1', () => 'quick'), ask('1', slowly('a')), ask('1', slowly('b'))]).toEqual(['quick', 'a', 'a'])
  expect(ask('2', slowly('c'))).toBe('c')
  await erase(
    project,
    [],
    () => false,
    () => {},
  )
  expect(ask('2', slowly('d'))).toBe('d')
})
