import { countAnswered } from '../../core/log/items'
import { basename } from 'node:path'
import type { Project } from '../../core/project'
import { askedQuestions } from '../../core/questions/history'
import type { HeadlineFigure, NextStep, WorkflowGuide } from '../../core/workflows'
import { sum } from '../../engine/collections'
import { pairColumns } from '../../formats/pairs/read-pairs'
import { columnNamed, columnsByContent } from '../../formats/table/columns'
import { systemsOf } from './pairs'
import { itemCount } from './queue'
import { resultsOf } from './results/results'

const ENOUGH_TO_READ = 20

/** Home follows every key, so past these sizes the figures are left to the Results screen. */
const MOST_ON_HOME = { rated: 30_000, systems: 6 }

/** Each system's result on the first question. */
function systemFigures(project: Project): HeadlineFigure[] {
  const declared = askedQuestions(project)[0]!
  const { systems, measure } = resultsOf(project, declared)
  const { prompt } = declared.question
  return systems.map(({ system, mean }) => ({
    title: systems.length > 1 ? { en: system, ja: system } : measure.title,
    ...mean,
    format: 'score',
    meaning: {
      en: `${measure.title.en} for “${prompt.en}”.`,
      ja: `「${prompt.ja}」の${measure.title.ja}です。`,
    },
    screen: 'results',
  }))
}

function standing(project: Project) {
  const systems = systemsOf(project)
  const pairs = sum(systems.map((each) => each.pairs))
  const items = itemCount(project)
  const rated = sum(askedQuestions(project).map(({ kind }) => countAnswered(project, kind)))
  const figures: HeadlineFigure[] = [
    {
      title: { en: 'Pairs', ja: 'ペア' },
      value: pairs,
      format: 'count',
      meaning: {
        en: 'Each is a source and what one system wrote for it.',
        ja: '原文と、1 つのシステムの出力の組です。',
      },
      screen: 'pairs',
    },
    {
      title: { en: 'Rated', ja: '評価済み' },
      value: items > 0 ? Math.min(1, rated / items) : null,
      format: 'share',
      meaning: {
        en: 'The share of the questions about them that someone has answered.',
        ja: 'ペアへの質問のうち、誰かが回答した割合です。',
      },
      screen: 'rate',
    },
  ]
  if (rated >= ENOUGH_TO_READ && rated <= MOST_ON_HOME.rated && systems.length <= MOST_ON_HOME.systems)
    figures.push(...systemFigures(project))
  return { figures, next: nextStep(pairs, rated, items) }
}

function nextStep(pairs: number, rated: number, items: number): NextStep {
  if (pairs === 0) {
    return {
      title: { en: 'Add pairs', ja: 'ペアを追加' },
      reason: {
        en: 'Bring a table or text files of sources and candidates.',
        ja: '原文と候補の表か、テキストファイルを追加します。',
      },
      screen: 'pairs',
      command: 'pairs add',
    }
  }
  if (rated < Math.min(items, ENOUGH_TO_READ)) {
    return {
      title: { en: 'Rate pairs', ja: 'ペアを評価する' },
      reason: {
        en: 'Too few are rated for a result. One key answers each question.',
        ja: '結果を出すには評価がまだ足りません。1 問につきキー 1 つで答えられます。',
      },
      screen: 'rate',
    }
  }
  return {
    title: { en: 'Compare the systems', ja: 'システムを比較する' },
    reason: {
      en: 'See which differences are real, and how many more ratings would settle the rest.',
      ja: 'どの差が確かか、残りの判断にあと何件の評価が必要かを確認します。',
    },
    screen: 'results',
    command: 'pairs results',
    urgency: -1,
  }
}

const A_SOURCE_FILE = /(^|[^a-z])(source|src|orig|complex)|原文/i

export default {
  standing,
  fits({ paths, table }) {
    if (!table) return paths.length > 1 && paths.some((path) => A_SOURCE_FILE.test(basename(path))) ? 2 : 0
    const { source, candidate } = pairColumns(table)
    const isLabelled = columnNamed(table.columns, 'label') >= 0
    if (source >= 0 && candidate >= 0 && table.hasHeader) return isLabelled ? 2 : 3
    return columnsByContent(table).texts.length > 1 ? (source >= 0 && !isLabelled ? 3 : 1.5) : 0
  },
} satisfies WorkflowGuide
