import {
  ActionIcon,
  Button,
  Checkbox,
  Group,
  Modal,
  NumberInput,
  SegmentedControl,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
  Tooltip,
} from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconAdjustmentsHorizontal, IconDice5 } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, type Inputs, trpc } from '../../../app/api'
import { counted, formatCount } from '../../../app/format'
import { useJob } from '../../../app/jobs'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { Loaded } from '../../../components/Loaded'
import { Advanced } from '../../../components/Advanced'

type Plan = Inputs['lightVerbs']['samples']['draw']

const messages = defineMessages({
  en: {
    open: 'Draw a sample',
    usual: 'Draw a test sample',
    purposes: { test: 'Test sample', training: 'Training sample' },
    about: {
      test: 'Drawn at random by frequency from candidates that nobody has judged. It is judged without hints and never learned from, so it measures the engine fairly. It cannot be removed.',
      training: 'Each pattern’s most frequent candidates. The engine learns from them.',
    },
    name: 'Name',
    size: { test: 'Candidates', training: 'Candidates a pattern' },
    minCount: 'Fewest occurrences',
    seed: 'Seed',
    sentenceFinal: 'Count only sentence-final occurrences',
    attestedOnly: 'Ask only about forms that the corpus has',
    withRuleOnly: 'Only patterns that have an induced rule',
    summary: (items: number, candidates: number, patterns: number) =>
      `${counted(items, 'question')} on ${counted(candidates, 'candidate')} of ${counted(patterns, 'pattern')}`,
    draw: 'Draw',
    cancel: 'Cancel',
  },
  ja: {
    open: 'サンプルを抽出',
    usual: 'テストサンプルを抽出',
    purposes: { test: 'テストサンプル', training: '訓練サンプル' },
    about: {
      test: '未判定の候補から、頻度に比例して無作為に抽出します。ヒントなしで判定し、学習には使わないので、エンジンを公平に評価できます。あとから削除はできません。',
      training: 'パターンごとに頻度の高い候補を選びます。判定はエンジンの学習に使われます。',
    },
    name: '名前',
    size: { test: '候補数', training: 'パターンごとの候補数' },
    minCount: '最小頻度',
    seed: '乱数シード',
    sentenceFinal: '文末の出現だけを数える',
    attestedOnly: 'コーパスに現れる形式だけを尋ねる',
    withRuleOnly: '判定から得た規則があるパターンに限る',
    summary: (items, candidates, patterns) =>
      `${formatCount(patterns)} パターン、${formatCount(candidates)} 候補について ${formatCount(items)} 問`,
    draw: '抽出する',
    cancel: 'キャンセル',
  },
})

function SampleForm({
  purpose,
  onDrawn,
  onCancel,
}: Pick<Plan, 'purpose'> & { onDrawn: (queue: string) => void; onCancel: () => void }) {
  const t = useMessages(messages)
  const localize = useLocalize()

  const [name, setName] = useState('')
  const [plan, setPlan] = useState<Plan>({ purpose })
  const preview = useQuery(trpc.lightVerbs.samples.preview.queryOptions(plan))
  const draw = useJob(api.lightVerbs.samples.draw.mutate, { onSuccess: ({ queue }) => onDrawn(queue!) })
  const submit = (event: React.SubmitEvent) => {
    event.preventDefault()
    draw.mutate({ ...plan, name })
  }

  // An empty box shows the default that the backend chose.
  const number = (field: 'size' | 'minCount' | 'seed', label: string, min: number, max?: number) => (
    <NumberInput
      {...{ label, min, max }}
      allowDecimal={false}
      placeholder={preview.data?.[field].toString()}
      value={plan[field] ?? ''}
      onChange={(value) => setPlan({ ...plan, [field]: typeof value === 'number' ? value : undefined })}
    />
  )
  const check = (field: 'sentenceFinal' | 'attestedOnly' | 'withRuleOnly') => (
    <Checkbox
      label={t[field]}
      checked={plan[field] ?? preview.data?.[field] ?? false}
      onChange={({ target }) => setPlan({ ...plan, [field]: target.checked })}
    />
  )
  return (
    <form onSubmit={submit}>
      <Stack gap="sm">
        <Text size="sm" c="dimmed">
          {t.about[purpose]}
        </Text>
        <Advanced>
          <SimpleGrid cols={2} verticalSpacing="xs">
            <TextInput
              label={t.name}
              maxLength={100}
              value={name}
              onChange={({ target }) => setName(target.value)}
            />
            {number('size', t.size[purpose], 1, 5000)}
            {number('minCount', t.minCount, 1)}
            {purpose === 'test' && number('seed', t.seed, 0)}
          </SimpleGrid>
          {check('sentenceFinal')}
          {check('attestedOnly')}
          {purpose === 'test' && check('withRuleOnly')}
        </Advanced>
        <Loaded query={preview}>
          {({ items, candidates, patterns, cause }) => (
            <Text size="sm" fw={600} role="status">
              {cause ? localize(cause) : t.summary(items, candidates, patterns)}
            </Text>
          )}
        </Loaded>
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onCancel}>
            {t.cancel}
          </Button>
          <Button type="submit" loading={draw.isPending} disabled={!preview.data?.items}>
            {t.draw}
          </Button>
        </Group>
      </Stack>
    </form>
  )
}

/** One click, with no form. */
export function DrawTestSample({ onDrawn, variant }: { onDrawn: (queue: string) => void; variant?: string }) {
  const t = useMessages(messages)
  const draw = useJob(api.lightVerbs.samples.drawUsual.mutate, { onSuccess: ({ queue }) => onDrawn(queue) })
  return (
    <Tooltip label={t.about.test} multiline w={340} events={{ hover: true, focus: true, touch: false }}>
      <Button
        variant={variant}
        leftSection={<IconDice5 size={16} />}
        loading={draw.isPending}
        onClick={() => draw.mutate()}
      >
        {t.usual}
      </Button>
    </Tooltip>
  )
}

/** A button that opens the two samplers with their settings. `onDrawn` gets the new sample's queue. */
export function DrawSample({ onDrawn }: { onDrawn: (queue: string) => void }) {
  const t = useMessages(messages)
  const [isOpen, { open, close }] = useDisclosure()
  const [purpose, setPurpose] = useState<Plan['purpose']>('test')
  const finish = (queue: string) => {
    close()
    onDrawn(queue)
  }
  return (
    <>
      <ActionIcon variant="default" size="input-sm" aria-label={t.open} title={t.open} onClick={open}>
        <IconAdjustmentsHorizontal size={18} />
      </ActionIcon>
      <Modal opened={isOpen} closeOnClickOutside={false} onClose={close} title={t.open} size="lg">
        <SegmentedControl
          fullWidth
          mb="sm"
          value={purpose}
          onChange={setPurpose}
          data={(['test', 'training'] as const).map((value) => ({ value, label: t.purposes[value] }))}
        />
        <SampleForm key={purpose} purpose={purpose} onDrawn={finish} onCancel={close} />
      </Modal>
    </>
  )
}
