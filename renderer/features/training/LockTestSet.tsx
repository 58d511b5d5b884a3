import { Button, Group, MultiSelect, NumberInput, SegmentedControl, Select, Stack, Text } from '@mantine/core'
import { IconLock, IconTarget } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, type Inputs, type Outputs, trpc } from '../../app/api'
import { counted, formatCount, withCount } from '../../app/format'
import { useJob } from '../../app/jobs'
import { defineMessages, useMessages } from '../../app/language'
import { screenLink } from '../../app/location'
import { keysOf } from '../../app/records'
import { Advanced } from '../../components/Advanced'
import { ConfirmRemoval } from '../../components/ConfirmRemoval'
import { Empty } from '../../components/Empty'
import { Loaded } from '../../components/Loaded'
import type { Overview } from './TrainingPage'
import { useAnalysis } from './analysis'
import { terms } from './terms'

const messages = defineMessages({
  en: {
    title: 'First, lock a test set',
    help: 'It is set aside for good. No model learns from it and it plays no part in your review, so it can show fairly whether your work helped.',
    from: 'Take it from',
    sources: { target: 'The target', labelled: 'The labelled rows', column: 'My split column' },
    drawn: {
      target: (size: number) => `A random part of the ${counted(size, 'target instance')}.`,
      labelled: (size: number) =>
        `A random part of the ${counted(size, 'labelled row')}, with its share of each label.`,
      column: () => 'The rows that your file marks as test rows. All other labelled rows are learned from.',
    },
    allDomains: 'Every domain becomes part of the source.',
    late: 'You have already reviewed suspects, which these rows helped to find. The evaluation will make that review again without them.',
    column: 'Column',
    values: 'Test rows',
    size: 'Instances',
    willHold: (size: number) => `It will hold ${counted(size, 'instance')}.`,
    lock: 'Lock the test set',
    ask: (size: number) => `Lock ${counted(size, 'instance')} for good?`,
    askHelp:
      'This cannot be undone. Neither they nor copies of their texts will ever be learned from or exported for training.',
    confirm: 'Lock',
    noTarget: 'There is nothing to lock yet',
    noTargetHelp: 'Add labelled text, or text from the domain that your model is for.',
    data: 'Go to Data',
  },
  ja: {
    title: 'まずテストセットを固定します',
    help: '以後ずっと取り分けておきます。学習にも選別にも使わないので、作業の効果を正しく測れます。',
    from: '取り分ける元',
    sources: { target: 'ターゲット', labelled: 'ラベル付きの行', column: '手持ちの分割の列' },
    drawn: {
      target: (size) => `ターゲット ${formatCount(size)} 件から無作為に選びます。`,
      labelled: (size) => `ラベル付きの ${formatCount(size)} 行から、ラベルの比率を保って無作為に選びます。`,
      column: () =>
        'ファイルでテスト用とされている行を使います。それ以外のラベル付きの行は、すべて学習に使います。',
    },
    allDomains: 'すべてのドメインがソースになります。',
    late: 'これらの行も使って選んだ疑わしい事例を、すでに点検しています。評価では、これらの行を除いて点検を再現します。',
    column: '列',
    values: 'テスト行の値',
    size: '件数',
    willHold: (size) => `${formatCount(size)} 件を取り分けます。`,
    lock: 'テストセットを固定',
    ask: (size) => `${formatCount(size)} 件を固定しますか？`,
    askHelp:
      '固定は取り消せません。これらの事例と、同じテキストの重複は、以後学習にも学習用の書き出しにも使いません。',
    confirm: '固定する',
    noTarget: '固定できる事例がまだありません',
    noTargetHelp: 'ラベル付きのテキストか、モデルを使いたいドメインのテキストを追加してください。',
    data: 'データ画面へ',
  },
})

type Choices = Outputs['training']['data']['holdOutChoices']
type From = 'target' | 'labelled' | 'column'
type Plan = Inputs['training']['data']['lock']

/** Asks before it locks, as that cannot be undone. */
function LockButton({ size, plan }: { size: number; plan: Plan }) {
  const t = useMessages(messages)
  const [isAsking, setAsking] = useState(false)
  const lock = useJob(api.training.data.lock.mutate, { onSuccess: useAnalysis().start })
  return (
    <>
      <Button disabled={size === 0} loading={lock.isPending} onClick={() => setAsking(true)}>
        {t.lock}
      </Button>
      {isAsking && (
        <ConfirmRemoval
          title={t.ask(size)}
          action={t.confirm}
          onRemove={() => {
            setAsking(false)
            lock.mutate({ ...plan, isFirst: true })
          }}
          onClose={() => setAsking(false)}
        >
          {t.askHelp}
        </ConfirmRemoval>
      )}
    </>
  )
}

function RandomDraw({ usual, most, holdOut }: { usual: number; most: number; holdOut: boolean }) {
  const t = useMessages(messages)
  const { seed: seedLabel } = useMessages(terms)
  const [size, setSize] = useState<number | string>(usual)
  const [seed, setSeed] = useState<number | string>(0)
  const whole = { w: 100, allowDecimal: false, allowNegative: false, ta: 'left' } as const
  return (
    <>
      <LockButton size={Number(size)} plan={{ size: Number(size), seed: Number(seed), holdOut }} />
      <Text size="xs" c="dimmed">
        {t.willHold(Number(size))}
      </Text>
      <Advanced>
        <Group gap="xs">
          <NumberInput {...whole} label={t.size} min={1} max={most} value={size} onChange={setSize} />
          <NumberInput {...whole} label={seedLabel} value={seed} onChange={setSeed} />
        </Group>
      </Advanced>
    </>
  )
}

function OwnSplit({ columns }: Pick<Choices, 'columns'>) {
  const t = useMessages(messages)
  const [{ name, parts, tests }, setColumn] = useState(columns[0]!)
  const size = parts.reduce((total, part) => total + (tests.includes(part.value) ? part.size : 0), 0)
  return (
    <Group align="flex-end" gap="xs" ta="left" justify="center">
      <Select
        w={130}
        label={t.column}
        data={columns.map((column) => column.name)}
        value={name}
        onChange={(chosen) => setColumn(columns.find((column) => column.name === chosen)!)}
      />
      <MultiSelect
        w={200}
        label={t.values}
        data={parts.map((part) => ({ value: part.value, label: withCount(part.value, part.size) }))}
        value={tests}
        onChange={(chosen) => setColumn({ name, parts, tests: chosen })}
      />
      <LockButton size={size} plan={{ splitColumn: name, testValue: tests }} />
    </Group>
  )
}

function LockForm({
  overview: { roles, usualTestSize, chosen },
  choices,
}: {
  overview: Overview
  choices: Choices
}) {
  const t = useMessages(messages)
  const { columns, usualSize, labelled, isLate } = choices
  const sizes = { target: roles.target.size, labelled, column: columns.length }
  const offered = keysOf(sizes).filter((each) => sizes[each] > 0)
  const hasSplit = chosen.target === null && Boolean(columns[0]?.tests.length)
  const [wanted, setFrom] = useState<From | undefined>(hasSplit ? 'column' : undefined)
  const from = offered.find((each) => each === wanted) ?? offered[0]

  if (!from) {
    return (
      <Empty icon={IconTarget} title={t.noTarget} description={t.noTargetHelp}>
        <Button component="a" href={screenLink('instances')}>
          {t.data}
        </Button>
      </Empty>
    )
  }
  const notes = from === 'target' ? [] : [chosen.target !== null && t.allDomains, isLate && t.late]
  return (
    <Empty icon={IconLock} title={t.title} description={t.help}>
      <Stack align="center" gap="xs">
        {offered.length > 1 && (
          <SegmentedControl
            aria-label={t.from}
            data={offered.map((value) => ({ value, label: t.sources[value] }))}
            value={from}
            onChange={setFrom}
          />
        )}
        <Text size="sm">{[t.drawn[from](sizes[from]), ...notes].filter(Boolean).join(' ')}</Text>
        {from === 'column' ? (
          <OwnSplit columns={columns} />
        ) : (
          <RandomDraw
            key={from}
            usual={from === 'target' ? usualTestSize : usualSize}
            most={sizes[from]}
            holdOut={from === 'labelled'}
          />
        )}
      </Stack>
    </Empty>
  )
}

/** What must be done before the target can be labelled, and had best be done before a review. */
export function LockTestSet({ overview }: { overview: Overview }) {
  const query = useQuery(trpc.training.data.holdOutChoices.queryOptions())
  return <Loaded query={query}>{(choices) => <LockForm overview={overview} choices={choices} />}</Loaded>
}
