import { IconBook2, IconChartBar, IconGavel, IconTopologyStar3, IconWriting } from '@tabler/icons-react'
import type { Feature } from '../../app/feature'
import { candidateCard, rewriteCard } from './judge/cards'
import { PARAPHRASE_KEYS, paraphraseCard } from './judge/paraphrase.card'
import { TRY_KEYS } from './try/keys'

export const lightVerbs: Feature = {
  screens: [
    {
      id: 'judge',
      section: 'paraphrases',
      title: { en: 'Judge', ja: '判定' },
      icon: IconGavel,
      load: () => import('./judge/JudgeScreen'),
    },
    {
      id: 'evaluate',
      section: 'paraphrases',
      title: { en: 'Evaluate', ja: '評価' },
      icon: IconChartBar,
      load: () => import('./evaluate/EvaluateScreen'),
    },
    {
      id: 'rules',
      section: 'paraphrases',
      title: { en: 'Rules', ja: '規則' },
      icon: IconBook2,
      load: () => import('./rules/RulesScreen'),
    },
    {
      id: 'similarity',
      section: 'paraphrases',
      title: { en: 'Similar verbs', ja: '似た動詞' },
      icon: IconTopologyStar3,
      load: () => import('./similarity/SimilarityScreen'),
    },
    {
      id: 'try',
      section: 'paraphrases',
      title: { en: 'Try', ja: '試す' },
      icon: IconWriting,
      load: () => import('./try/TryScreen'),
    },
  ],
  cards: [paraphraseCard, candidateCard, rewriteCard],
  keys: [PARAPHRASE_KEYS, TRY_KEYS],
  keyScopes: { try: { en: 'Try', ja: '試す' } },
}
