import { Button, Select } from '@mantine/core'
import { IconUsers } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { Scope } from '../../../main/hosts/api/types'
import { trpc } from '../../app/api'
import { defineMessages, useLocalize, useMessages } from '../../app/language'
import { screenLink, useParameter } from '../../app/location'
import { useSamples } from '../../app/summary'
import { Empty } from '../../components/Empty'
import { Loaded } from '../../components/Loaded'

const messages = defineMessages({
  en: {
    kind: 'Kind of item',
    question: 'Question',
    sample: 'Sample',
    all: 'All answered items',
    empty: 'No answers yet',
    emptyHelp: 'Hand items out, then merge the files that come back.',
    assign: 'Assign items',
  },
  ja: {
    kind: '項目の種類',
    question: '質問',
    sample: 'サンプル',
    all: '回答のある全項目',
    empty: '回答がまだありません',
    emptyHelp: '項目を配り、返ってきたファイルをマージしてください。',
    assign: '項目を割り当てる',
  },
})

const ALL = 'all'

/** The kind of item and the sample that the route names, and the boxes that choose them. */
export function useScope({ prefersTestSample = false } = {}) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const query = useQuery(trpc.team.agreement.kinds.queryOptions())
  const kinds = query.data ?? []
  const [named, setKind] = useParameter('kind', '')
  const kind = (kinds.find(({ name }) => name === named) ?? kinds[0])?.name
  const samples = useSamples(kind)
  const [sampleId, setSample] = useParameter('sample', '')
  const testSample = useQuery(
    trpc.team.gold.testSample.queryOptions({ kind }, { enabled: prefersTestSample }),
  )
  const wanted = sampleId === '' && prefersTestSample ? testSample.data : sampleId
  const sample = samples.find(({ id }) => id === wanted)?.id
  const empty = (
    <Empty icon={IconUsers} title={t.empty} description={t.emptyHelp}>
      <Button component="a" href={screenLink('assign')}>
        {t.assign}
      </Button>
    </Empty>
  )
  return {
    kinds,
    kindPicker: kinds.length > 1 && (
      <Select
        aria-label={kinds.every(({ isDeclared }) => isDeclared) ? t.question : t.kind}
        value={kind}
        onChange={setKind}
        data={kinds.map(({ name, title }) => ({ value: name, label: localize(title) }))}
      />
    ),
    samplePicker: samples.length > 0 && (
      <Select
        aria-label={t.sample}
        value={sample ?? ALL}
        onChange={setSample}
        data={[{ value: ALL, label: t.all }, ...samples.map(({ id, name }) => ({ value: id, label: name }))]}
      />
    ),
    /** Shows `content` once there are answers. */
    within: (content: (scope: Scope) => ReactNode) => (
      <Loaded query={query}>{() => (kind === undefined ? empty : content({ kind, sample }))}</Loaded>
    ),
  }
}

/** The route's parameters for a scope. */
export const routeTo = ({ kind, sample }: Scope): Record<string, string> =>
  sample ? { kind, sample } : { kind }
