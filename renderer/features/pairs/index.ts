import {
  IconChartDots,
  IconGavel,
  IconHelpSquare,
  IconLayoutRows,
  IconRulerMeasure,
} from '@tabler/icons-react'
import type { Feature } from '../../app/feature'
import { pairCard } from './pair.card'

export const pairs: Feature = {
  screens: [
    {
      id: 'pairs',
      section: 'pairs',
      title: { en: 'Pairs', ja: 'ペア' },
      icon: IconLayoutRows,
      load: () => import('./PairsScreen'),
    },
    {
      id: 'questions',
      section: 'pairs',
      title: { en: 'Questions', ja: '質問' },
      icon: IconHelpSquare,
      load: () => import('./QuestionsScreen'),
    },
    {
      id: 'rate',
      section: 'pairs',
      title: { en: 'Rate pairs', ja: 'ペアの評価' },
      icon: IconGavel,
      load: () => import('./RateScreen'),
    },
    {
      id: 'results',
      section: 'pairs',
      title: { en: 'Results', ja: '結果' },
      icon: IconChartDots,
      load: () => import('./results/ResultsScreen'),
    },
    {
      id: 'metrics',
      section: 'pairs',
      title: { en: 'Metrics', ja: '自動評価' },
      icon: IconRulerMeasure,
      load: () => import('./metrics/MetricsScreen'),
    },
  ],
  cards: [pairCard],
}
