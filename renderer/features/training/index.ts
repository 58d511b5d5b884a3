import {
  IconBrain,
  IconChartDots,
  IconClipboardCheck,
  IconListNumbers,
  IconListSearch,
  IconStack2,
  IconTag,
} from '@tabler/icons-react'
import type { Feature } from '../../app/feature'
import { labelCard } from './label/label.card'
import { checkCard, instanceCard } from './review/instance.card'

export const training: Feature = {
  screens: [
    {
      id: 'instances',
      section: 'training',
      title: { en: 'Data', ja: 'データ' },
      icon: IconStack2,
      load: () => import('./data/DataScreen'),
    },
    {
      id: 'review',
      section: 'training',
      title: { en: 'Fix wrong labels', ja: 'ラベルの点検' },
      icon: IconListSearch,
      load: () => import('./review/ReviewScreen'),
    },
    {
      id: 'audit',
      section: 'training',
      title: { en: 'Audit', ja: '監査' },
      icon: IconClipboardCheck,
      load: () => import('./audit/AuditScreen'),
    },
    {
      id: 'label',
      section: 'training',
      title: { en: 'Label new texts', ja: '新規のラベル付け' },
      icon: IconTag,
      load: () => import('./label/LabelScreen'),
    },
    {
      id: 'own-models',
      section: 'training',
      title: { en: 'Your models', ja: '自分のモデル' },
      icon: IconBrain,
      load: () => import('./own-models/ModelsScreen'),
    },
    {
      id: 'runs',
      section: 'training',
      title: { en: 'Did it help?', ja: '効果の測定' },
      icon: IconChartDots,
      load: () => import('./runs/RunsScreen'),
    },
    {
      id: 'methods',
      section: 'papers',
      paper: { en: 'Instance weighting for word senses across domains', ja: '語義曖昧性解消の領域適応' },
      title: { en: 'The ten methods', ja: '10 手法の比較' },
      icon: IconListNumbers,
      load: () => import('./runs/MethodsScreen'),
    },
  ],
  preparedQueue: { workflow: 'training', queue: 'suspects:all' },
  cards: [instanceCard, checkCard, labelCard],
  keyScopes: { instance: { en: 'Training data', ja: '訓練データ' } },
}
