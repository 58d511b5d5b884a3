import { ActionIcon, Button, Group, NumberInput, Popover, Stack } from '@mantine/core'
import { IconAdjustmentsHorizontal } from '@tabler/icons-react'
import { useState } from 'react'
import { api } from '../../../app/api'
import { useJob } from '../../../app/jobs'
import { defineMessages, useMessages } from '../../../app/language'

const messages = defineMessages({
  en: {
    settings: 'Settings for learning',
    classes: 'Latent classes',
    classesHint: 'Up to 1,000, the number in the paper',
    automatic: 'By the size of the corpus',
    minCount: 'Least count of a dependency',
    minCountHint: 'The paper has 2; 1 knows more verbs',
  },
  ja: {
    settings: '学習の設定',
    classes: '潜在クラスの数',
    classesHint: '上限は論文と同じ 1,000',
    automatic: 'コーパスの大きさに合わせる',
    minCount: '係り受けの最小頻度',
    minCountHint: '論文では 2。1 にすると扱える動詞が増えます',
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
    <Group gap="xs" wrap="nowrap">
      <Button variant={variant} loading={learn.isPending} onClick={start}>
        {label}
      </Button>
      <Popover width={300} position="bottom-end" shadow="md" trapFocus returnFocus>
        <Popover.Target>
          <ActionIcon variant="default" size="input-sm" aria-label={t.settings}>
            <IconAdjustmentsHorizontal size={18} />
          </ActionIcon>
        </Popover.Target>
        <Popover.Dropdown>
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
        </Popover.Dropdown>
      </Popover>
    </Group>
  )
}
