import { Button, Group, NumberInput } from '@mantine/core'
import { IconLock, IconTarget } from '@tabler/icons-react'
import { useState } from 'react'
import { api } from '../../app/api'
import { counted, formatCount } from '../../app/format'
import { useJob } from '../../app/jobs'
import { defineMessages, useMessages } from '../../app/language'
import { screenLink } from '../../app/location'
import { ConfirmRemoval } from '../../components/ConfirmRemoval'
import { Empty } from '../../components/Empty'
import type { Overview } from './TrainingPage'
import { useAnalysis } from './analysis'
import { terms } from './terms'

const messages = defineMessages({
  en: {
    title: 'First, lock a test set',
    help: (size: number) =>
      `A random part of the ${counted(size, 'target instance')} is set aside for good. Nothing is learned from it or chosen by it, so it can say honestly whether your work helped.`,
    size: 'Instances',
    lock: 'Lock the test set',
    ask: (size: number) => `Lock ${counted(size, 'instance')} for good?`,
    askHelp:
      'This cannot be undone. Neither they nor copies of their texts will ever be learned from or exported for training.',
    confirm: 'Lock',
    noTarget: 'There is no target yet',
    noTargetHelp: 'Add text from the domain that your model is for, or choose a domain as the target.',
    data: 'Go to Data',
  },
  ja: {
    title: 'まずテストセットを固定します',
    help: (size) =>
      `ターゲット ${formatCount(size)} 件から無作為に選び、以後ずっと取り分けておきます。学習にも選別にも使わないので、作業の効果を正しく測れます。`,
    size: '件数',
    lock: 'テストセットを固定',
    ask: (size) => `${formatCount(size)} 件を固定しますか？`,
    askHelp:
      '固定は取り消せません。これらの事例と、同じテキストの重複は、以後学習にも学習用の書き出しにも使いません。',
    confirm: '固定する',
    noTarget: 'ターゲットがまだありません',
    noTargetHelp:
      'モデルを使いたいドメインのテキストを追加するか、ターゲットにするドメインを選んでください。',
    data: 'データ画面へ',
  },
})

/** What must be done before the target can be labelled or a model scored. */
export function LockTestSet({ overview: { roles, usualTestSize } }: { overview: Overview }) {
  const t = useMessages(messages)
  const { seed: seedLabel } = useMessages(terms)
  const [size, setSize] = useState<number | string>(usualTestSize)
  const [seed, setSeed] = useState<number | string>(0)
  const [isAsking, setAsking] = useState(false)
  const lock = useJob(api.training.data.lock.mutate, { onSuccess: useAnalysis().start })
  if (roles.target.size === 0) {
    return (
      <Empty icon={IconTarget} title={t.noTarget} description={t.noTargetHelp}>
        <Button component="a" href={screenLink('instances')}>
          {t.data}
        </Button>
      </Empty>
    )
  }
  const whole = { w: 100, allowDecimal: false, allowNegative: false, ta: 'left' } as const
  return (
    <Empty icon={IconLock} title={t.title} description={t.help(roles.target.size)}>
      <Group align="flex-end" gap="xs">
        <NumberInput
          {...whole}
          label={t.size}
          min={1}
          max={roles.target.size}
          value={size}
          onChange={setSize}
        />
        <NumberInput {...whole} label={seedLabel} value={seed} onChange={setSeed} />
        <Button disabled={!Number(size)} loading={lock.isPending} onClick={() => setAsking(true)}>
          {t.lock}
        </Button>
      </Group>
      {isAsking && (
        <ConfirmRemoval
          title={t.ask(Number(size))}
          action={t.confirm}
          onRemove={() => {
            setAsking(false)
            lock.mutate({ size: Number(size), seed: Number(seed), isFirst: true })
          }}
          onClose={() => setAsking(false)}
        >
          {t.askHelp}
        </ConfirmRemoval>
      )}
    </Empty>
  )
}
