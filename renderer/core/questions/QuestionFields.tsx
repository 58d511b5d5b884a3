// The form for one declared question.

import {
  ActionIcon,
  Button,
  Checkbox,
  Group,
  NativeSelect,
  NumberInput,
  Stack,
  TextInput,
} from '@mantine/core'
import { IconArrowDown, IconArrowUp, IconPlus, IconTrash } from '@tabler/icons-react'
import type { ChangeEvent } from 'react'
import type { Declaration } from '../../../main/hosts/api/types'
import { defineMessages, useMessages } from '../../app/language'
import { optionsOf } from '../../app/records'

const messages = defineMessages({
  en: {
    name: 'Name',
    type: 'Type',
    types: {
      'yes-no': 'Yes or no',
      choice: 'One choice',
      choices: 'Several choices',
      scale: 'Scale',
      preference: 'Preference between two outputs',
      text: 'Typed correction',
    },
    prompt: 'What the annotator is asked',
    min: 'From',
    max: 'To',
    step: 'In steps of',
    point: (point: number) => `What ${point} means`,
    choice: (place: number) => `Choice ${place}`,
    description: (place: number) => `What choice ${place} means`,
    key: (place: number) => `Key for choice ${place}`,
    keyHint: 'Key',
    addChoice: 'Add a choice',
    showReference: 'Show the reference too',
    up: (name: string) => `Move ${name} up`,
    down: (name: string) => `Move ${name} down`,
    remove: (name: string) => `Remove ${name}`,
  },
  ja: {
    name: '名前',
    type: '形式',
    types: {
      'yes-no': 'はい・いいえ',
      choice: '1 つ選択',
      choices: '複数選択',
      scale: '段階評価',
      preference: '2 つの出力の比較',
      text: '修正文の入力',
    },
    prompt: '判定者への質問文',
    min: '最小',
    max: '最大',
    step: '刻み',
    point: (point) => `${point} の意味`,
    choice: (place) => `選択肢 ${place}`,
    description: (place) => `選択肢 ${place} の説明`,
    key: (place) => `選択肢 ${place} のキー`,
    keyHint: 'キー',
    addChoice: '選択肢を追加',
    showReference: '参照文も表示する',
    up: (name) => `${name} を上へ`,
    down: (name) => `${name} を下へ`,
    remove: (name) => `${name} を削除`,
  },
})

interface Props {
  declaration: Declaration
  onChange: (declaration: Declaration) => void
}

/** Moves an entry of a list up or down, or removes it. */
export function ListControls<Entry>({
  list,
  place,
  name,
  onChange,
}: {
  list: readonly Entry[]
  place: number
  name: string
  onChange: (list: Entry[]) => void
}) {
  const t = useMessages(messages)
  const without = list.toSpliced(place, 1)
  const controls = [
    {
      label: t.up(name),
      Icon: IconArrowUp,
      next: place > 0 && without.toSpliced(place - 1, 0, list[place]!),
    },
    {
      label: t.down(name),
      Icon: IconArrowDown,
      next: place < without.length && without.toSpliced(place + 1, 0, list[place]!),
    },
    { label: t.remove(name), Icon: IconTrash, next: without },
  ]
  return (
    <Group gap={0} wrap="nowrap">
      {controls.map(({ label, Icon, next }) => (
        <ActionIcon
          key={label}
          variant="subtle"
          color="gray"
          bg={next ? undefined : 'transparent'}
          aria-label={label}
          disabled={!next}
          onClick={() => next && onChange(next)}
        >
          <Icon size={15} />
        </ActionIcon>
      ))}
    </Group>
  )
}

export function ChoiceFields({ declaration, onChange }: Props) {
  const t = useMessages(messages)
  const { choices = [] } = declaration
  const change = (changed: typeof choices) => onChange({ ...declaration, choices: changed })
  return (
    <Stack gap={6} align="flex-start">
      {choices.map((choice, place) => {
        const field = (name: keyof typeof choice, label: string) => ({
          size: 'xs',
          'aria-label': label,
          placeholder: label,
          value: choice[name] ?? '',
          onChange: ({ target }: ChangeEvent<HTMLInputElement>) =>
            change(choices.with(place, { ...choice, [name]: target.value })),
        })
        return (
          <Group key={place} gap={6} wrap="nowrap" w="100%">
            <TextInput flex={2} {...field('name', t.choice(place + 1))} />
            <TextInput flex={3} {...field('description', t.description(place + 1))} />
            <TextInput w={52} maxLength={1} {...field('key', t.key(place + 1))} placeholder={t.keyHint} />
            <ListControls list={choices} place={place} name={t.choice(place + 1)} onChange={change} />
          </Group>
        )
      })}
      <Button
        size="compact-xs"
        variant="subtle"
        leftSection={<IconPlus size={12} />}
        onClick={() => change([...choices, { name: '' }])}
      >
        {t.addChoice}
      </Button>
    </Stack>
  )
}

const MOST_DESCRIBED = 11

/** Every point of a short scale. Of a long one, its ends, its middle and any that is described already. */
function describablePoints({ min = 0, max = 0, step = 1, points = {} }: Declaration): number[] {
  const count = Math.floor((max - min) / (step || 1) + 1e-9) + 1
  const pointAt = (place: number) => Number((min + place * step).toFixed(6))
  if (count <= MOST_DESCRIBED) return Array.from({ length: Math.max(0, count) }, (_, place) => pointAt(place))
  const described = Object.keys(points)
    .map(Number)
    .filter((point) => point > min && point < max)
  return [...new Set([min, pointAt(count >> 1), max, ...described])].sort((a, b) => a - b)
}

function ScaleFields({ declaration, onChange }: Props) {
  const t = useMessages(messages)
  const { points = {} } = declaration

  const resize = (bound: 'min' | 'max' | 'step', typed: number | string) =>
    onChange({ ...declaration, [bound]: typeof typed === 'number' ? typed : undefined })

  return (
    <Stack gap={6}>
      <Group gap="xs">
        {(['min', 'max', 'step'] as const).map((bound) => (
          <NumberInput
            key={bound}
            size="xs"
            w={96}
            label={t[bound]}
            placeholder={bound === 'step' ? '1' : ''}
            value={declaration[bound] ?? ''}
            onChange={(typed) => resize(bound, typed)}
          />
        ))}
      </Group>
      {describablePoints(declaration).map((point) => (
        <TextInput
          key={point}
          size="xs"
          leftSection={point}
          aria-label={t.point(point)}
          placeholder={t.point(point)}
          value={points[point] ?? ''}
          onChange={({ target }) =>
            onChange({ ...declaration, points: { ...points, [point]: target.value } })
          }
        />
      ))}
    </Stack>
  )
}

const hasChoices = (type: Declaration['type']) => type === 'choice' || type === 'choices' || type === 'label'

/** The form keeps what was typed for another type or range, so that going back loses nothing. This leaves it out. */
export function asDeclared(typed: Declaration): Declaration {
  const { name, prompt, type, showReference, min, max, step, points = {}, choices } = typed
  const described = describablePoints(typed).flatMap((point) =>
    points[point] ? [[point, points[point]]] : [],
  )
  return {
    name,
    prompt,
    type,
    showReference,
    ...(type === 'scale' && { min, max, step, points: Object.fromEntries(described) }),
    ...(hasChoices(type) && { choices }),
  }
}

export function QuestionFields({ declaration, onChange }: Props) {
  const t = useMessages(messages)
  const { name, prompt, type, showReference = false } = declaration
  const retype = (chosen: Declaration['type']) =>
    onChange({ min: 1, max: 5, choices: [{ name: '' }, { name: '' }], ...declaration, type: chosen })
  return (
    <Stack gap="xs">
      <Group gap="xs" grow>
        <TextInput
          label={t.name}
          maxLength={40}
          value={name}
          onChange={({ target }) => onChange({ ...declaration, name: target.value })}
        />
        <NativeSelect
          label={t.type}
          data={optionsOf(t.types)}
          value={type}
          onChange={({ target }) => retype(target.value as Declaration['type'])}
        />
      </Group>
      <TextInput
        label={t.prompt}
        maxLength={2000}
        value={prompt}
        onChange={({ target }) => onChange({ ...declaration, prompt: target.value })}
      />
      {type === 'scale' && <ScaleFields declaration={declaration} onChange={onChange} />}
      {hasChoices(type) && <ChoiceFields declaration={declaration} onChange={onChange} />}
      <Checkbox
        size="xs"
        label={t.showReference}
        checked={showReference}
        onChange={({ target }) => onChange({ ...declaration, showReference: target.checked })}
      />
    </Stack>
  )
}
