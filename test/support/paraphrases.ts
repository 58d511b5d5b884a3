import { onTestFinished } from 'vitest'
import { recordAnswers } from '../../main/core/log/record'
import { itemKey, parsePattern, patternKey } from '../../main/engine/paraphrase/items'
import { addText } from './corpus'
import { openProject } from './project'
import { scratch } from './vitest'

/** `item('感動 を与える させる')`. Without a form it is the candidate. */
export function item(text: string) {
  const [n, pattern, form = ''] = text.split(' ')
  return { n, ...parsePattern(pattern), form }
}

/** `label('感動 を与える させる yes')`, or `label('仕事 を与える no-form')`. */
export function label(text: string) {
  const words = text.split(' ')
  const answer = words.pop()
  return { ...item(words.join(' ')), answer }
}

/** An open project whose corpus has each phrase as often as given. */
export async function projectWith(counts: Record<string, number> = {}) {
  const folder = scratch()
  const path = folder.path('study.mekiki')
  const sentences = Object.entries(counts).flatMap(([phrase, count]) =>
    Array.from({ length: count }, (_, index) => `第${index + 1}回は${phrase}。\n`),
  )
  if (sentences.length > 0) {
    await addText(path, folder.write('corpus.txt', sentences.join('')))
  }
  const project = openProject(path, { create: true })
  onTestFinished(() => project.close())
  return project
}

export function record(project, texts: string[], annotator = 'A') {
  const judgments = texts.map(label).map((each) => ({
    item: {
      kind: each.form ? 'paraphrase' : 'candidate',
      key: itemKey(each).trimEnd(),
      group: patternKey(each),
    },
    verdict: each.answer,
  }))
  return recordAnswers(project, { annotator, queue: 'learn' }, judgments)
}
