import { Accordion, Checkbox, NativeSelect, SimpleGrid, Stack, TagsInput, Text } from '@mantine/core'
import type { Inputs, Outputs } from '../../../app/api'
import { counted, formatCount } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { optionsOf } from '../../../app/records'
import { outputNames } from './names'

const messages = defineMessages({
  en: {
    none: '(none)',
    group: (prefix: string) => (prefix ? `The columns ${prefix}…` : 'The columns named for the classes'),
    shape: (rows: number, width: number) =>
      `An array of ${counted(rows, 'row')} with ${counted(width, 'value')} each. Its rows must be in the order of the instances.`,
    holds: 'It holds',
    choose: 'Choose…',
    lowFirst: 'A low score is the doubtful one',
    advanced: 'Advanced',
    of: 'The rows are of (--of)',
    detected: 'Detect',
    sets: {
      all: 'Every instance',
      source: 'The source',
      target: 'The target',
      test: 'The test set',
      training: 'The export for training',
    } as Record<string, string>,
    labels: 'Order of the classes (--labels)',
    labelsHelp: 'For columns without names. Left empty, it is the sorted order, as in scikit-learn.',
    logits: 'The probabilities are logits or logarithms (--logits)',
    partial: 'The file is meant to lack some instances (--partial)',
  },
  ja: {
    none: '（なし）',
    group: (prefix) => (prefix ? `${prefix}… の列` : 'クラス名の列'),
    shape: (rows, width) =>
      `${formatCount(rows)} 行、各行 ${formatCount(width)} 個の配列です。行は事例と同じ順序である必要があります。`,
    holds: '内容',
    choose: '選んでください',
    lowFirst: 'スコアが低いほど疑わしい',
    advanced: '詳細設定',
    of: 'どの事例の行か',
    detected: '自動判別',
    sets: {
      all: 'すべての事例',
      source: 'ソース',
      target: 'ターゲット',
      test: 'テストセット',
      training: '学習用の書き出し',
    },
    labels: 'クラスの順序',
    labelsHelp: '名前のない列に使います。空欄なら scikit-learn と同じく昇順です。',
    logits: '確率ではなくロジットか対数である',
    partial: '一部の事例だけのファイルである',
  },
})

export type Inspected = Outputs['training']['ownModels']['inspect']
export type Choices = Omit<Inputs['training']['ownModels']['add'], 'file'>

interface Props {
  found: Inspected
  choices: Choices
  onChange: (change: Choices) => void
}

/** Marks an option as a prefix. A column's name never begins with a space. */
const PREFIX = ' '

/** What the file holds: which of its columns or, of a bare array, which sort of value. */
export function Contents({ found: { array, table }, choices, onChange }: Props) {
  const t = useMessages(messages)
  const names = useMessages(outputNames)
  const columns = [{ value: '', label: t.none }, ...(table?.columns ?? [])]

  const vectors = (field: 'probability' | 'embedding', label: string) => {
    const prefix = choices[`${field}Prefix`]
    const groups = table!.prefixes[field].map((each) => ({ value: PREFIX + each, label: t.group(each) }))
    return (
      <NativeSelect
        label={label}
        data={columns.toSpliced(1, 0, ...groups)}
        value={prefix === undefined ? (choices[`${field}Column`] ?? '') : PREFIX + prefix}
        onChange={({ target: { value } }) =>
          onChange({
            [`${field}Prefix`]: value.startsWith(PREFIX) ? value.slice(1) : undefined,
            [`${field}Column`]: value.startsWith(PREFIX) ? undefined : value || undefined,
          })
        }
      />
    )
  }
  const column = (field: 'prediction' | 'score') => (
    <NativeSelect
      label={names[field]}
      data={columns}
      value={choices[`${field}Column`] ?? ''}
      onChange={({ target: { value } }) => onChange({ [`${field}Column`]: value || undefined })}
    />
  )

  return (
    <>
      {array && <Text size="sm">{t.shape(array.rows, array.width)}</Text>}
      <SimpleGrid cols={4} spacing="sm">
        {array ? (
          <NativeSelect
            label={t.holds}
            data={[{ value: '', label: t.choose, disabled: true }, ...optionsOf(names)]}
            value={choices.holds ?? ''}
            onChange={({ target: { value } }) => onChange({ holds: value as Choices['holds'] })}
          />
        ) : (
          <>
            {vectors('probability', names.probabilities)}
            {vectors('embedding', names.embedding)}
            {column('prediction')}
            {column('score')}
          </>
        )}
      </SimpleGrid>
      {(choices.scoreColumn ?? choices.holds === 'score') && (
        <Checkbox
          label={t.lowFirst}
          checked={choices.lowFirst ?? false}
          onChange={(event) => onChange({ lowFirst: event.target.checked })}
        />
      )}
    </>
  )
}

/** The cures for a file that is refused, so they unfold when one is. */
export function Advanced({ found, choices, onChange, isNeeded }: Props & { isNeeded: boolean }) {
  const t = useMessages(messages)
  const sets = found.sets.map((value) => ({
    value,
    label: Object.hasOwn(t.sets, value) ? t.sets[value]! : value,
  }))
  return (
    <Accordion
      key={String(isNeeded)}
      defaultValue={isNeeded ? 'advanced' : null}
      variant="contained"
      transitionDuration={0}
    >
      <Accordion.Item value="advanced">
        <Accordion.Control h={36} fz="sm">
          {t.advanced}
        </Accordion.Control>
        <Accordion.Panel>
          <Stack gap="xs">
            <SimpleGrid cols={2} style={{ alignItems: 'end' }}>
              <TagsInput
                label={t.labels}
                description={t.labelsHelp}
                data={found.classes}
                value={choices.labels ?? []}
                onChange={(labels) => onChange({ labels: labels.length > 0 ? labels : undefined })}
              />
              <NativeSelect
                label={t.of}
                data={[{ value: '', label: t.detected }, ...sets]}
                value={choices.of ?? ''}
                onChange={(event) => onChange({ of: event.target.value || undefined })}
              />
            </SimpleGrid>
            {(['logits', 'partial'] as const).map((field) => (
              <Checkbox
                key={field}
                label={t[field]}
                checked={choices[field] ?? false}
                onChange={(event) => onChange({ [field]: event.target.checked })}
              />
            ))}
          </Stack>
        </Accordion.Panel>
      </Accordion.Item>
    </Accordion>
  )
}
