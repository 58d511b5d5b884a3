import { Button, Group, Modal, Stack, TextInput } from '@mantine/core'
import { useState } from 'react'
import { api, type Outputs } from '../../../app/api'
import { fileName } from '../../../app/format'
import { useJob } from '../../../app/jobs'
import { defineMessages, useMessages } from '../../../app/language'
import { keysOf } from '../../../app/records'
import { TablePreview } from '../../../components/TablePreview'
import { useTablePreview } from '../../../components/table-preview'

const messages = defineMessages({
  en: {
    title: (name: string) => `Add instances from ${name}`,
    fields: {
      text: 'Text',
      text2: 'Second text',
      label: 'Label',
      id: 'Id',
      domain: 'Domain',
      word: 'Word',
      start: 'Start of the span',
      end: 'End of the span',
    },
    domain: 'Domain of these rows',
    domainHelp: 'Files with the same name here count as one domain.',
    add: 'Add',
  },
  ja: {
    title: (name) => `${name} から事例を追加`,
    fields: {
      text: 'テキスト',
      text2: '2 つ目のテキスト',
      label: 'ラベル',
      id: 'ID',
      domain: 'ドメイン',
      word: '語',
      start: '範囲の開始位置',
      end: '範囲の終了位置',
    },
    domain: 'これらの行のドメイン',
    domainHelp: '同じ名前を付けたファイルは、1 つのドメインになります。',
    add: '追加',
  },
})

const ALIASES = {
  text: [
    'premise',
    'sentence1',
    'text1',
    'text_a',
    'question1',
    '前提',
    'sentence',
    'content',
    'body',
    'context',
    '本文',
    'テキスト',
    '文',
    '用例',
  ],
  text2: ['hypothesis', 'sentence2', 'text_pair', 'text_b', 'question2', '仮説'],
  label: ['labels', 'class', 'category', 'sense', 'ラベル', '語義', '分類', 'カテゴリ'],
  id: ['番号'],
  domain: ['genre', 'ドメイン', '領域', 'ジャンル'],
  word: ['lemma', '語', '単語', '対象語'],
  start: ['begin', '開始'],
  end: ['終了'],
}

export type Added = NonNullable<Outputs['training']['data']['add']['output']>

interface Props {
  path: string
  onAdded: (added: Added) => void
  onClose: () => void
}

/** Shows how a file will be read, with a choice of column for each field. */
export function AddInstances({ path, onAdded, onClose }: Props) {
  const t = useMessages(messages)
  const fields = keysOf(ALIASES).map((name) => ({
    name,
    label: t.fields[name],
    aliases: ALIASES[name],
    required: name === 'text',
  }))
  const table = useTablePreview(path, fields)
  const [domain, setDomain] = useState(fileName(path).replace(/(\.\w+)?(\.gz)?$/, ''))
  const add = useJob(api.training.data.add.mutate, { onSuccess: onAdded })
  const { options, mapping } = table
  const namesDomain = table.query.isSuccess && mapping.domain === null
  return (
    <Modal opened onClose={onClose} title={t.title(fileName(path))} size={920}>
      <Stack gap="sm">
        <TablePreview table={table} />
        <Group align="flex-end">
          {namesDomain && (
            <TextInput
              label={t.domain}
              description={t.domainHelp}
              maxLength={1000}
              value={domain}
              onChange={(event) => setDomain(event.target.value)}
            />
          )}
          <Button
            ml="auto"
            disabled={!table.isReady}
            loading={add.isPending}
            onClick={() =>
              add.mutate({
                file: path,
                ...options,
                ...Object.fromEntries(
                  Object.entries(mapping).map(([field, column]) => [`${field}Column`, column]),
                ),
                domain: namesDomain ? domain : undefined,
              })
            }
          >
            {t.add}
          </Button>
        </Group>
      </Stack>
    </Modal>
  )
}
