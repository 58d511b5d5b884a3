import { expect, test } from 'vitest'
import { answersOn } from '../../main/core/log/answers'
import { allEvents, appendEvents } from '../../main/core/log/events'
import { Follower } from '../../main/core/log/follower'
import { findItem, findLabel, logRevision } from '../../main/core/log/items'
import { lastAction, recordAnswers, undoLastAction } from '../../main/core/log/record'
import { emptyProject, paraphrase } from '../support/judgments'

const item = paraphrase('影響')
const A = { annotator: 'A', queue: 'learn' }
const verdictsOn = (project, which = item) => answersOn(project, which).map(({ verdict }) => verdict)
const say = (project, annotator: string, verdict: string, more = {}) =>
  recordAnswers(project, { annotator, ...more }, [{ item, verdict }])

test('a changed answer replaces the old one, and the log keeps both', () => {
  const project = emptyProject()
  expect([say(project, 'A', 'yes'), say(project, 'A', 'yes'), say(project, 'A', 'no')]).toEqual([1, 0, 1])
  expect(verdictsOn(project)).toEqual(['no'])
  const [first, second] = [...allEvents(project)].flatMap(({ events }) => events)
  expect(second.supersedes).toEqual([first.id])
})

test('undo walks back through the answers, and stops at none', () => {
  const project = emptyProject()
  for (const verdict of ['yes', 'no', 'unsure']) recordAnswers(project, A, [{ item, verdict }])
  const afterEachUndo = [1, 2, 3].map(() => (undoLastAction(project, A), verdictsOn(project)))
  expect(afterEachUndo).toEqual([['no'], ['yes'], []])
  expect([lastAction(project, A), undoLastAction(project, A), logRevision(project)]).toEqual([
    undefined,
    [],
    6,
  ])
})

test('undo takes back a whole action, but not an answer given since in another queue', () => {
  const project = emptyProject()
  const other = paraphrase('感動')
  recordAnswers(
    project,
    A,
    [item, other].map((each) => ({ item: each, verdict: 'yes' })),
  )
  say(project, 'A', 'no', { queue: 'list:1' })
  expect(undoLastAction(project, A).map(({ key }) => key)).toEqual([item.key, other.key])
  expect([verdictsOn(project), verdictsOn(project, other)]).toEqual([['no'], []])
})

test('the label is the commonest answer, none on a tie, and the ruling if there is one', () => {
  const project = emptyProject()
  const labelAfter = (annotator: string, verdict: string, more = {}) => {
    say(project, annotator, verdict, more)
    return findLabel(project, item)?.verdict
  }
  expect(labelAfter('A', 'yes')).toBe('yes')
  expect(labelAfter('B', 'unsure')).toBe('yes')
  expect(labelAfter('B', 'no')).toBeUndefined()
  expect(labelAfter('C', 'no')).toBe('no')
  expect(labelAfter('C', 'yes', { adjudicates: true })).toBe('yes')
  expect(verdictsOn(project).sort()).toEqual(['no', 'no', 'yes', 'yes'])
})

test('only the prediction made before the first answer is kept, as a later one may have learned it', () => {
  const project = emptyProject()
  const answer = (annotator: string, verdict: string) =>
    recordAnswers(project, { annotator }, [{ item, verdict: 'no', prediction: { verdict, score: 0.5 } }])
  answer('A', 'yes')
  answer('B', 'no')
  expect(findItem(project, item).predicted).toBe('yes')
})

test('two different answers by one person on two copies are a conflict until they answer again', () => {
  const [here, there] = [emptyProject(), emptyProject()]
  say(here, 'A', 'yes')
  say(there, 'A', 'no')
  for (const events of allEvents(there)) appendEvents(here, events)
  expect(answersOn(here, item).map(({ conflict }) => conflict)).toEqual([1, 1])
  expect(findLabel(here, item)).toBeUndefined()
  say(here, 'A', 'no')
  expect(answersOn(here, item)).toMatchObject([{ verdict: 'no', conflict: 0 }])
})

test('a model that follows the log hears of a withdrawn label', () => {
  const project = emptyProject()
  recordAnswers(project, A, [{ item, verdict: 'yes' }])
  const seen = logRevision(project)
  undoLastAction(project, A)
  expect(new Follower(project, ['paraphrase'], seen).changes(project)).toMatchObject([
    { key: item.key, verdict: null },
  ])
})

test('one name in two Unicode spellings is one person', () => {
  const project = emptyProject()
  say(project, 'ガ', 'yes')
  say(project, ' ガ'.normalize('NFD'), 'no')
  expect(verdictsOn(project)).toEqual(['no'])
})
