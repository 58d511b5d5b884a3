import { onTestFinished } from 'vitest'
import { saveCopy } from '../../main/core/backups'
import { recordAnswers } from '../../main/core/log/record'
import { itemOf } from '../../main/core/review/kinds'
import { itemKey } from '../../main/engine/paraphrase/items'
import operations from '../../main/features/team/merge/merge'
import { catalog, openProject, run } from './project'
import { scratch } from './vitest'

export const NOUNS = ['影響', '感動', '刺激', '評価', '許可', '指示', '注意', '満足']

export const paraphrase = (n: string, form = 'する') =>
  itemOf({ catalog }, { kind: 'paraphrase', key: itemKey({ n, c: 'を', v: '与える', form }) })

export const answer = (project, annotator: string, n: string, verdict: string | null, adjudicates = false) =>
  recordAnswers(project, { annotator, adjudicates, queue: 'learn' }, [{ item: paraphrase(n), verdict }])

/** Each annotator's answers on `NOUNS` in order: y, n, u for unsure, or - for none. */
export function answerAll(project, answers: Record<string, string>) {
  for (const [annotator, letters] of Object.entries(answers)) {
    for (const [index, letter] of letters.split('').entries()) {
      if (letter !== '-') answer(project, annotator, NOUNS[index], { y: 'yes', n: 'no', u: 'unsure' }[letter])
    }
  }
}

export const merge = (project, others, dryRun = false) =>
  run(operations.merge, project, { files: others.map(({ path }) => path), dryRun })

/** A new project, and a way to make more files beside it. All are closed when the test ends. */
export function workspace() {
  const folder = scratch()
  let made = 0
  const newPath = () => folder.path(`${made++}.mekiki`)
  function open(path = newPath()) {
    const project = openProject(path, { create: true })
    onTestFinished(() => project.close())
    return project
  }
  function copy(project) {
    const path = newPath()
    saveCopy(project, path)
    return open(path)
  }
  return { folder, open, copy, project: open() }
}

/** All that a merge must settle the same way, whatever its order. */
export const stateOf = (project) => ({
  answers: project.all(
    `SELECT i.key, a.annotator, a.adjudicates, a.verdict, a.conflict, e.id
     FROM answers a JOIN items i ON i.id = a.item JOIN events e ON e.seq = a.event ORDER BY e.id`,
  ),
  labels: project.all('SELECT key, verdict, predicted, score FROM items WHERE changed ORDER BY key'),
  events: project.all('SELECT id FROM events ORDER BY id'),
  guideline: project.setting('guideline'),
})
