import { Button, NumberInput, Stack } from '@mantine/core'
import { useState } from 'react'
import { api } from '../../../app/api'
import { useJob } from '../../../app/jobs'
import { defineMessages, useMessages } from '../../../app/language'
import { Advanced } from '../../../components/Advanced'

const messages = defineMessages({
  en: {
    classes: 'Groups of verbs',
    classesHint: 'Latent classes, up to 1,000',
    automatic: 'By the size of the corpus',
    minCount: 'Fewest occurrences of a verb with a noun',
    minCountHint: '1 knows more verbs, and 2 leaves out chance pairs',
  },
  ja: {
    classes: '動詞のグループ数',
    classesHint: '潜在クラスの数。上限は 1,000',
    automatic: 'コーパスの大きさに合わせる',
    minCount: '名詞と動詞の組の最小頻度',
    minCountHint: '1 なら扱える動詞が増え、2 なら偶然の組を除けます',
  },
})

type Typed = number | string
const numberIn = (typed: Typed) => (typed === '' ? undefined : Number(typed))

export function LearnButton({ label, variant }: { label: string; variant: 'filled' | 'default' }) {
  const t = useMessages(messages)
  const learn = useJob(api.lightVerbs.similarity.learn.mutate)
  const [classes, setClasses] = useState<Typed>('')
  const [minCount, setMinCount] = useState<Typed>(1)
  const start = () => learn.mutate({ classes: numberIn(classes), minCount: numberIn(minCount) })
  const whole = { min: 1, allowDecimal: false, allowNegative: false, hideControls: true }
  return (
    <Stack gap="xs" align="flex-start" ta="left">
      <Button variant={variant} loading={learn.isPending} onClick={start}>
        {label}
      </Button>
      <Advanced>
        <Stack gap="sm">
          <NumberInput
            {...whole}
            max={1000}
            label={t.classes}
            description={t.classesHint}
            placeholder={t.automatic}
            value={classes}
            onChange={setClasses}
          />
          <NumberInput
            {...whole}
            label={t.minCount}
            description={t.minCountHint}
            value={minCount}
            onChange={setMinCount}
          />
        </Stack>
      </Advanced>
    </Stack>
  )
}
