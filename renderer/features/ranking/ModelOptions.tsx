import { Accordion, MultiSelect, NativeSelect, NumberInput, SimpleGrid } from '@mantine/core'
import type { EstimatorName } from '../../../main/hosts/api/types'
import { defineMessages, useMessages } from '../../app/language'
import { optionsOf } from '../../app/records'
import { ESTIMATOR_NAMES, WORDS } from './messages'

const messages = defineMessages({
  en: {
    title: 'Estimator and columns',
    lambda: 'λ of Conservative and Both',
    bins: 'Bins for each numeric column',
    chosen: 'Chosen for each',
    exclude: 'Leave out',
    include: 'Keep, even if like an id',
    categorical: 'Do not bin',
  },
  ja: {
    title: '推定法と列の設定',
    lambda: '保守的な推定法の λ',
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
  bins?: number
  exclude: string[]
  include: string[]
  categorical: string[]
}

export const DEFAULT_CHOICES: Choices = {
  estimator: 'auto',
  lambda: 0.001,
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
  const names = useMessages(ESTIMATOR_NAMES)
  const change = (changed: Partial<Choices>) => onChange({ ...choices, ...changed })
  return (
    <Accordion variant="contained" transitionDuration={0}>
      <Accordion.Item value="options">
        <Accordion.Control h={36} fz="sm">
          {t.title}
        </Accordion.Control>
        <Accordion.Panel>
          <SimpleGrid cols={3} spacing="sm">
            <NativeSelect
              label={useMessages(WORDS).estimator}
              value={choices.estimator}
              data={optionsOf(names)}
              onChange={(event) => change({ estimator: event.target.value as EstimatorName })}
            />
            <NativeSelect
              label={t.lambda}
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
          </SimpleGrid>
        </Accordion.Panel>
      </Accordion.Item>
    </Accordion>
  )
}
