import { defineMessages, useMessages } from '../../../app/language'
import { TrainingPage } from '../TrainingPage'
import { Comparison } from './Comparison'

const messages = defineMessages({
  en: {
    title: 'The ten methods',
    description:
      'Ten ways to weight instances, from research on adapting word-sense disambiguation under covariate shift, run on your data.',
  },
  ja: {
    title: '10 手法の比較',
    description:
      '共変量シフト下での語義曖昧性解消の領域適応の研究にある 10 の重み付け手法を、手持ちのデータで比べます。',
  },
})

export default function MethodsScreen() {
  return <TrainingPage {...useMessages(messages)}>{() => <Comparison />}</TrainingPage>
}
