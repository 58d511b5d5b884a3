import { countAnswered } from '../../core/log/items'
import type { Project } from '../../core/project'
import { defaultTestSample } from '../../core/review/scope'
import { type HeadlineFigure, type NextStep, PUBLISH_STEP, type WorkflowGuide } from '../../core/workflows'
import { columnsByContent } from '../../formats/table/columns'
import { listCandidates } from '../corpus/candidates'
import { candidateTally } from '../corpus/counts'
import { corpusFunnel } from '../corpus/sources'
import { evaluate } from './evaluation'
import { isTouched, PARAPHRASE } from './labels'

const ENOUGH_TO_TEST = 30

const countUnanswered = (project: Project, list: string) =>
  project.count(
    'SELECT count(*) FROM list_items JOIN items ON items.id = item WHERE list = ? AND votes ISNULL',
    list,
  )

function nextStep(project: Project, candidates: number, judged: number): NextStep {
  const sample = defaultTestSample(project, PARAPHRASE)
  if (candidates === 0 && !sample) {
    return {
      title: { en: 'Add Japanese text', ja: '日本語のテキストを追加' },
      reason: {
        en: 'Its light-verb constructions, such as 影響を与える, become the candidates to judge. There are none yet.',
        ja: 'テキスト中の機能動詞構文（「影響を与える」など）が、判定する候補になります。候補はまだありません。',
      },
      screen: 'corpus',
      command: 'corpus add',
    }
  }
  const left = sample ? countUnanswered(project, sample.id) : 0
  if (sample && left > 0) {
    return {
      title: { en: 'Judge the test sample', ja: 'テストサンプルを判定する' },
      reason: {
        en: `Paraphrases still to judge: ${left.toLocaleString('en')}. One card takes several.`,
        ja: `未判定の言い換えは残り ${left.toLocaleString('en')} 件です。1 枚のカードでまとめて答えられます。`,
      },
      screen: `judge?queue=${sample.queue}`,
    }
  }
  if (sample) return PUBLISH_STEP
  // A small corpus would have nothing left to draw from.
  if (judged < Math.min(ENOUGH_TO_TEST, candidates / 3)) {
    return {
      title: { en: 'Judge paraphrases', ja: '言い換えを判定する' },
      reason: {
        en: 'The engine proposes them, and learns from each answer.',
        ja: 'エンジンが言い換えを提案し、回答のたびに学習します。',
      },
      screen: 'judge',
      command: 'queue',
    }
  }
  if (!listCandidates(project).some((candidate) => !isTouched(project, candidate))) return PUBLISH_STEP
  return {
    title: { en: 'Draw a test sample', ja: 'テストサンプルを抽出する' },
    reason: {
      en: 'Only a random sample tells how good the engine is.',
      ja: 'エンジンの性能は、無作為なサンプルでしか測れません。',
    },
    screen: 'evaluate',
    command: 'sample draw',
  }
}

function standing(project: Project) {
  const { sentences } = corpusFunnel(project)
  const candidates = candidateTally(project).keys.length
  const judged = countAnswered(project, PARAPHRASE)
  const sample = defaultTestSample(project, PARAPHRASE)
  const scores = sample && evaluate(project, { list: sample.id })
  const figures: HeadlineFigure[] = [
    {
      title: { en: 'Candidates', ja: '候補' },
      value: candidates,
      format: 'count',
      meaning: {
        en: `Different light-verb constructions in the corpus’s ${sentences.toLocaleString('en')} sentences.`,
        ja: `コーパスの ${sentences.toLocaleString('en')} 文に現れる機能動詞構文の種類です。`,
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
  return { figures, next: nextStep(project, candidates, judged) }
}

export default {
  standing,
  fits: ({ table }) => (!table || columnsByContent(table).texts.length > 0 ? 1 : 0),
} satisfies WorkflowGuide
