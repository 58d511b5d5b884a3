import { Button } from '@mantine/core'
import { IconStack2 } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { type Outputs, trpc } from '../../app/api'
import { defineMessages, useMessages } from '../../app/language'
import { screenLink } from '../../app/location'
import { Empty } from '../../components/Empty'
import { Loaded } from '../../components/Loaded'
import { Page } from '../../components/Page'

const messages = defineMessages({
  en: {
    empty: 'No instances yet',
    help: 'One table with a text and a label on each row is enough. CSV, TSV, xlsx, JSONL and Parquet are read.',
    add: 'Add instances',
  },
  ja: {
    empty: '事例がまだありません',
    help: '各行にテキストとラベルがある表が 1 つあれば始められます。CSV、TSV、xlsx、JSONL、Parquet を読み込めます。',
    add: '事例を追加',
  },
})

export type Overview = Outputs['training']['data']['overview']

interface Props {
  title: string
  description: string
  actions?: (overview: Overview) => ReactNode
  /** In place of the link to the Data screen, while there are no instances. */
  emptyAction?: ReactNode
  children: (overview: Overview) => ReactNode
}

/** The frame of a screen that needs instances. */
export function TrainingPage({ actions, emptyAction, children, ...heading }: Props) {
  const t = useMessages(messages)
  const query = useQuery(trpc.training.data.overview.queryOptions())
  const link = (
    <Button component="a" href={screenLink('instances')}>
      {t.add}
    </Button>
  )
  return (
    <Page {...heading} actions={query.data?.size ? actions?.(query.data) : undefined}>
      <Loaded query={query}>
        {(overview) =>
          overview.size > 0 ? (
            children(overview)
          ) : (
            <Empty icon={IconStack2} title={t.empty} description={t.help}>
              {emptyAction ?? link}
            </Empty>
          )
        }
      </Loaded>
    </Page>
  )
}
