import { Button, Group, SimpleGrid, TextInput } from '@mantine/core'
import { useState } from 'react'
import type { StudyDesign } from '../../../../main/hosts/api/types'
import { defineMessages, useMessages } from '../../../app/language'

type Field = keyof StudyDesign

const messages = defineMessages({
  en: {
    fields: {
      instances: 'Instances generated',
      training: 'Training instances',
      test: 'Test instances of each species',
      bins: 'Numbers of bins',
      balances: 'Versicolor for each virginica',
      sigmas: 'σ of the added attributes',
      lambdas: 'Discounts for rare values (λ)',
      repeats: 'Draws to average over',
      seed: 'Seed',
    } satisfies Record<Field, string>,
    whole: 'Give a whole number.',
    list: 'Give up to 10 numbers, with commas between.',
    wholeList: 'Give up to 10 whole numbers, with commas between.',
    reset: 'Use the published settings',
    run: 'Run',
  },
  ja: {
    fields: {
      instances: '生成する事例数',
      training: '訓練事例数',
      test: '種ごとのテスト事例数',
      bins: 'ビンの数',
      balances: 'virginica 1 件あたりの versicolor',
      sigmas: '追加する属性の σ',
      lambdas: 'まれな値の割り引き（λ）',
      repeats: '平均する試行回数',
      seed: '乱数シード',
    },
    whole: '整数を入力してください。',
    list: '10 個までの数をカンマで区切って入力してください。',
    wholeList: '10 個までの整数をカンマで区切って入力してください。',
    reset: '発表時の設定に戻す',
    run: '実行',
  },
})

const textsOf = (design: StudyDesign) =>
  Object.fromEntries(
    Object.entries(design).map(([name, value]) => [name, [value].flat().join(', ')]),
  ) as Record<Field, string>

/** Undefined if the text is not as many numbers, or not of the kind, that the field takes. */
function parse(text: string, isList: boolean, isWhole: boolean): number | number[] | undefined {
  const numbers = text
    .normalize('NFKC')
    .split(/[\s,、]+/)
    .filter(Boolean)
    .map(Number)
  if (numbers.length > 10 || !numbers.every((value) => value >= 0 && value < Infinity)) return undefined
  if (isWhole && !numbers.every(Number.isSafeInteger)) return undefined
  if (isList) return [...new Set(numbers)]
  return numbers.length === 1 ? numbers[0] : undefined
}

interface Props {
  design: StudyDesign
  paper: StudyDesign
  isRunning: boolean
  onRun: (design: StudyDesign) => void
}

export function DesignForm({ design, paper, isRunning, onRun }: Props) {
  const t = useMessages(messages)
  const [texts, setTexts] = useState(textsOf(design))
  const fields = (Object.keys(t.fields) as Field[]).map((name) => {
    const isList = Array.isArray(paper[name])
    const isWhole = !isList || name === 'bins'
    return {
      name,
      value: parse(texts[name], isList, isWhole),
      fault: isList ? (isWhole ? t.wholeList : t.list) : t.whole,
    }
  })
  const parsed = Object.fromEntries(fields.map(({ name, value }) => [name, value])) as unknown as StudyDesign
  return (
    <div>
      <SimpleGrid cols={3}>
        {fields.map(({ name, value, fault }) => (
          <TextInput
            key={name}
            label={t.fields[name]}
            value={texts[name]}
            error={value === undefined && fault}
            onChange={(event) => setTexts({ ...texts, [name]: event.target.value })}
          />
        ))}
      </SimpleGrid>
      <Group justify="flex-end" mt="lg">
        <Button variant="default" onClick={() => setTexts(textsOf(paper))}>
          {t.reset}
        </Button>
        <Button
          loading={isRunning}
          disabled={fields.some(({ value }) => value === undefined)}
          onClick={() => onRun(parsed)}
        >
          {t.run}
        </Button>
      </Group>
    </div>
  )
}
