import { type Project } from '../../core/project'
import { defaultTestSample } from '../../core/review/scope'
import { type HeadlineFigure, type NextStep, PUBLISH_STEP, type WorkflowGuide } from '../../core/workflows'
import { columnsByContent } from '../../formats/table/columns'
import { corpusFunnel } from '../corpus/sources'
import { evaluate } from './evaluation'
import { PARAPHRASE } from './labels'

const ENOUGH_TO_TEST = 30

function nextStep(project: Project, sentences: number, judged: number): NextStep {
  const sample = defaultTestSample(project, PARAPHRASE)
  if (sentences === 0) {
    return {
      title: { en: 'Add Japanese text', ja: '日本語のテキストを追加' },
      reason: {
        en: 'Its light-verb constructions become the candidates to judge.',
        ja: 'テキスト中の機能動詞構文が、判定する候補になります。',
      },
      screen: 'corpus',
      command: 'corpus add',
    }
  }
  if (sample && !isEmptyQueue(project, sample.queue)) {
    return {
      title: { en: 'Judge the test sample', ja: 'テストサンプルを判定する' },
      reason: {
        en: 'It still has paraphrases that no one has judged.',
        ja: 'まだ誰も判定していない言い換えが残っています。',
      },
      screen: `judge?queue=${sample.queue}`,
    }
  }
  if (sample) return PUBLISH_STEP
  if (judged < ENOUGH_TO_TEST) {
    return {
      title: { en: 'Judge paraphrases', ja: '言い換えを判定する' },
      reason: {
        en: 'The engine proposes them, and learns from each answer.',
        ja: 'エンジンが言い換えを提案し、回答のたびに学習します。',
      },
      screen: 'judge',
    }
  }
  return {
    title: { en: 'Draw a test sample', ja: 'テストサンプルを抽出する' },
    reason: {
      en: 'Only a random sample tells how good the engine is.',
      ja: 'エンジンの性能は、無作為なサンプルでしか測れません。',
    },
    screen: 'evaluate',
    command: 'sample',
  }
}

const isEmptyQueue = (project: Project, queue: string) =>
  !project.get(
    "SELECT 1 FROM list_items JOIN items ON items.id = item WHERE 'list:' || list = ? AND votes ISNULL",
    queue,
  )

function standing(project: Project) {
  const { sentences } = corpusFunnel(project)
  const judged = project.count('SELECT count(*) FROM items WHERE kind = ? AND votes NOTNULL', PARAPHRASE)
  const sample = defaultTestSample(project, PARAPHRASE)
  const scores = sample && evaluate(project, { list: sample.id })
  const figures: HeadlineFigure[] = [
    {
      title: { en: 'Sentences', ja: '文' },
      value: sentences,
      format: 'count',
      meaning: {
        en: 'The size of the corpus in which candidates are counted.',
        ja: '候補を数えたコーパスの大きさです。',
      },
      screen: 'corpus',
    },
    {
      title: { en: 'Paraphrases judged', ja: '判定済みの言い換え' },
      value: judged,
      format: 'count',
      meaning: {
        en: 'Each is a candidate in one form, which someone has answered.',
        ja: '誰かが回答した、候補と形式の組です。',
      },
      screen: 'judgments',
    },
    {
      title: { en: "The engine's F", ja: 'エンジンの F 値' },
      value: scores?.items ? scores.f : null,
      interval: scores?.intervals?.f,
      format: 'score',
      meaning: {
        en: 'Precision and recall in one figure, on the test sample; 1 is perfect.',
        ja: 'テストサンプルでの適合率と再現率をまとめた値で、1 が最高です。',
      },
      screen: 'evaluate',
    },
  ]
  return { figures, next: nextStep(project, sentences, judged) }
}

export default {
  standing,
  fits: ({ table }) => (!table || columnsByContent(table).texts.length > 0 ? 1 : 0),
} satisfies WorkflowGuide
