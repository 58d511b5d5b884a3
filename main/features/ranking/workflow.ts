import { type Project } from '../../core/project'
import type { HeadlineFigure, NextStep, WorkflowGuide } from '../../core/workflows'
import { columnsByContent } from '../../formats/table/columns'
import { listRankings } from './rankings'

function standing(project: Project) {
  const rankings = listRankings(project)
  const figures: HeadlineFigure[] = [
    {
      title: { en: 'Rankings', ja: 'ランキング' },
      value: rankings.length,
      format: 'count',
      meaning: {
        en: "Each puts a table's rows in order of their evidence for a class.",
        ja: '表の行を、注目するクラスらしい順に並べたものです。',
      },
      screen: 'rank',
    },
  ]
  const next: NextStep = {
    title: { en: 'Rank a table', ja: '表をランキングする' },
    reason: {
      en: 'Choose a table, its class column and the class of interest.',
      ja: '表と、クラスの列、注目するクラスを選びます。',
    },
    screen: 'rank',
    urgency: rankings.length > 0 ? -1 : 0,
  }
  return { figures, next }
}

export default {
  standing,
  fits: ({ table }) =>
    !table || table.columns.length < 2 ? 0 : columnsByContent(table).texts.length === 0 ? 2 : 0.5,
} satisfies WorkflowGuide
