import { removePath } from '../../main/formats/temporary-files'
import { type Bench, timeMekiki } from './measure'

/** The commands of paraphrase work and of the file itself. Each is followed by what comes after the project. */
export function timeProjectCommands({ scratch, report }: Bench, project: string) {
  const [copy, restored, handout] = ['copy.mekiki', 'restored.mekiki', 'handout'].map((name) =>
    scratch.path(name),
  )
  const commands = {
    candidates: ['--json'],
    queue: [],
    evaluate: [],
    'sample draw': ['training'],
    'sample list': ['training-1'],
    assign: ['A', 'B', '--sample', 'training-1', '--out', handout],
    assignments: [],
    'rules list': [],
    'rules set-type': ['を行う', 'Any'],
    'compare-judges': [],
    'learning-curve': [],
    prh: [scratch.path('prh.yml')],
    'lexicon patterns': [],
    'lexicon nouns': [],
    'lexicon forms': [],
    'lexicon show-pattern': ['を与える'],
    'lexicon set-pattern': ['を与える', '--rule', '感動 = させる'],
    'lexicon remove-pattern': ['を与える'],
    'lexicon reset-pattern': ['を与える'],
    'lexicon set-noun': ['ひらめき', '--verb', 'ひらめく'],
    'lexicon add-form': ['してのける'],
    'lexicon remove-form': ['してのける'],
    'judgments list': ['--json'],
    'judgments export': [scratch.path('judgments.csv')],
    'backup make': [copy],
    'backup list': [],
  }
  for (const [work, rest] of Object.entries(commands)) {
    report({ work, mekiki: timeMekiki([...work.split(' '), project, ...rest]) })
  }
  report({ work: 'backup restore', mekiki: timeMekiki(['backup', 'restore', copy, restored]) })
  for (const path of [copy, restored, handout]) removePath(path)
}
