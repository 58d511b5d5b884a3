import { defineMessages, useMessages } from '../../../app/language'
import { TrainingPage } from '../TrainingPage'
import { Comparison } from './Comparison'

const messages = defineMessages({
  en: {
    title: 'The ten methods',
    description:
      'The methods of the paper on instance weighting for word senses across domains, run on your data.',
  },
  ja: {
    title: '10 手法の比較',
    description: '語義曖昧性解消の領域適応の論文にある事例の重み付け手法を、手持ちのデータで比べます。',
  },
})

export default function MethodsScreen() {
  return <TrainingPage {...useMessages(messages)}>{() => <Comparison />}</TrainingPage>
}
