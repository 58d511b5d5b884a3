import { MultiSelect, NativeSelect, NumberInput, SimpleGrid, Text } from '@mantine/core'
import type { EstimatorName } from '../../../main/hosts/api/types'
import { defineMessages, useMessages } from '../../app/language'
import { optionsOf } from '../../app/records'
import { Advanced } from '../../components/Advanced'
import { ESTIMATOR_NAMES, WORDS } from './messages'

const messages = defineMessages({
  en: {
    seed: 'Seed of the random split',
    lambda: 'Discount for rare values (λ)',
    bins: 'Bins for each numeric column',
    chosen: 'Chosen for each',
    exclude: 'Leave out',
    include: 'Keep, even if like an id',
    categorical: 'Do not bin',
  },
  ja: {
    seed: '分割の乱数シード',
    lambda: 'まれな値の割り引き（λ）',
    bins: '数値の列のビンの数',
    chosen: '列ごとに自動',
    exclude: '使わない列',
    include: 'ID のようでも使う列',
    categorical: 'ビンに分けない列',
  },
})

export interface Choices {
  estimator: EstimatorName
  lambda: number
  seed: number
  bins?: number
  exclude: string[]
  include: string[]
  categorical: string[]
}

export const DEFAULT_CHOICES: Choices = {
  estimator: 'auto',
  lambda: 0.001,
  seed: 0,
  exclude: [],
  include: [],
  categorical: [],
}

interface Props {
  columns: string[]
  choices: Choices
  onChange: (choices: Choices) => void
}

/** What few users need to change, folded away. */
export function ModelOptions({ columns, choices, onChange }: Props) {
  const t = useMessages(messages)
  const words = useMessages(WORDS)
  const names = useMessages(ESTIMATOR_NAMES)
  const change = (changed: Partial<Choices>) => onChange({ ...choices, ...changed })
  return (
    <Advanced>
      <Text size="xs" c="dimmed">
        {words.estimators}
      </Text>
      <SimpleGrid cols={3} spacing="sm">
        <NativeSelect
          label={words.estimator}
          value={choices.estimator}
          data={optionsOf(names)}
          onChange={(event) => change({ estimator: event.target.value as EstimatorName })}
        />
        <NativeSelect
          label={t.lambda}
          disabled={choices.estimator !== 'conservative' && choices.estimator !== 'both'}
          value={choices.lambda}
          data={['0.0001', '0.001', '0.01', '0.1']}
          onChange={(event) => change({ lambda: Number(event.target.value) })}
        />
        <NumberInput
          label={t.bins}
          placeholder={t.chosen}
          min={2}
          max={1000}
          allowDecimal={false}
          value={choices.bins ?? ''}
          onChange={(bins) => change({ bins: Number(bins) || undefined })}
        />
        {(['exclude', 'include', 'categorical'] as const).map((name) => (
          <MultiSelect
            key={name}
            label={t[name]}
            searchable
            limit={100}
            data={columns}
            value={choices[name]}
            onChange={(picked) => change({ [name]: picked })}
          />
        ))}
        <NumberInput
          label={t.seed}
          min={0}
          allowDecimal={false}
          allowNegative={false}
          value={choices.seed}
          onChange={(seed) => change({ seed: Number(seed) })}
        />
      </SimpleGrid>
    </Advanced>
  )
}
