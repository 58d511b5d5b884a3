import {
  IconBook2,
  IconBulb,
  IconChartBar,
  IconChartLine,
  IconGavel,
  IconTopologyStar3,
  IconWriting,
} from '@tabler/icons-react'
import type { Feature } from '../../app/feature'
import { candidateCard, rewriteCard } from './judge/cards'
import { LINE_KEYS, PARAPHRASE_KEYS } from './judge/keys'
import { paraphraseCard } from './judge/paraphrase.card'
import { TRY_KEYS } from './try/keys'

const PAPER = { en: 'Synonymy of light-verb constructions', ja: '機能動詞構文の同義性判定' }

export const lightVerbs: Feature = {
  screens: [
    {
      id: 'judge',
      section: 'light-verbs',
      title: { en: 'Judge paraphrases', ja: '言い換えの判定' },
      icon: IconGavel,
      load: () => import('./judge/JudgeScreen'),
    },
    {
      id: 'evaluate',
      section: 'light-verbs',
      title: { en: 'Engine’s scores', ja: 'エンジンの成績' },
      icon: IconChartBar,
      load: () => import('./evaluate/EvaluateScreen'),
    },
    {
      id: 'rules',
      section: 'light-verbs',
      title: { en: 'Rules', ja: '規則' },
      icon: IconBook2,
      load: () => import('./rules/RulesScreen'),
    },
    {
      id: 'induced',
      section: 'papers',
      paper: PAPER,
      title: { en: 'Induced rules', ja: '判定から得た規則' },
      icon: IconBulb,
      load: () => import('./rules/InducedScreen'),
    },
    {
      id: 'judges',
      section: 'papers',
      paper: PAPER,
      title: { en: 'Compare judges', ja: '判定モデルの比較' },
      icon: IconChartLine,
      load: () => import('./evaluate/JudgesScreen'),
    },
    {
      id: 'similarity',
      section: 'papers',
      paper: PAPER,
      title: { en: 'Similar verbs', ja: '似た動詞' },
      icon: IconTopologyStar3,
      load: () => import('./similarity/SimilarityScreen'),
    },
    {
      id: 'try',
      section: 'light-verbs',
      title: { en: 'Rewrite a text', ja: '文章を書き換える' },
      icon: IconWriting,
      load: () => import('./try/TryScreen'),
    },
  ],
  preparedQueue: { workflow: 'light-verbs', queue: 'learn' },
  cards: [paraphraseCard, candidateCard, rewriteCard],
  keys: [PARAPHRASE_KEYS, LINE_KEYS, TRY_KEYS],
  keyScopes: { try: { en: 'Rewrite a text', ja: '文章を書き換える' } },
}
