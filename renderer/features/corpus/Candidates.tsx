import { Grid } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { CorpusCandidate } from '../../../main/hosts/api/types'
import { type Inputs, trpc } from '../../app/api'
import { counted, formatCount } from '../../app/format'
import { defineMessages, useMessages } from '../../app/language'
import { DataTable } from '../../components/DataTable'
import { Loaded } from '../../components/Loaded'
import { Panel } from '../../components/Page'
import { useTableView } from '../../components/table-view'
import { useConcordanceColumns, ViewSwitch } from './Concordance'
import { examplesOptions, FIRST_ROWS, FIRST_VIEW } from './first-page'

const messages = defineMessages({
  en: {
    label: 'Candidates',
    search: 'Noun or pattern, such as 影響',
    noun: 'Noun',
    pattern: 'Pattern',
    count: 'Count',
    finalCount: 'At the end',
    none: 'No candidates. A candidate is an action noun with a listed pattern, such as 影響を与える.',
    noMatch: 'No candidate contains this.',
    examples: 'Examples',
    sample: (shown: number, count: number) =>
      `${counted(shown, 'sentence')}${shown < count ? ', drawn at random,' : ''} for ${counted(count, 'occurrence')}`,
    noExamples: 'No sentence is stored for it. A rescan will draw some.',
  },
  ja: {
    label: '候補',
    search: '名詞やパターン（例: 影響）',
    noun: '名詞',
    pattern: 'パターン',
    count: '頻度',
    finalCount: 'うち文末',
    none: '候補はありません。候補とは「影響を与える」のように、動作性名詞と辞書のパターンが結びついたものです。',
    noMatch: '該当する候補はありません。',
    examples: '用例',
    sample: (shown, count) =>
      `出現 ${formatCount(count)} 回${shown < count ? 'から無作為に選んだ ' : '、'}${formatCount(shown)} 文`,
    noExamples: '保存されている文がありません。再解析すると用例が集まります。',
  },
})

const wordingOf = ({ n, c, v }: CorpusCandidate) => n + c + v

function Examples({ candidate }: { candidate: CorpusCandidate }) {
  const t = useMessages(messages)
  const query = useQuery(examplesOptions(candidate))
  const columns = useConcordanceColumns(140)
  return (
    <Panel
      title={wordingOf(candidate)}
      description={query.data && t.sample(query.data.length, candidate.count)}
      actions={<ViewSwitch />}
    >
      <Loaded query={query}>
        {(rows) => (
          <DataTable
            key={wordingOf(candidate)}
            label={t.examples}
            columns={columns}
            rows={rows}
            empty={t.noExamples}
            pageSize={FIRST_ROWS}
            maxHeight="max(240px, 100vh - 420px)"
          />
        )}
      </Loaded>
    </Panel>
  )
}

export function Candidates() {
  const t = useMessages(messages)
  const control = useTableView<NonNullable<Inputs['corpus']['candidates']['sort']>>(
    FIRST_VIEW.sort,
    FIRST_VIEW,
  )
  const query = useQuery(trpc.corpus.candidates.queryOptions(control.view))
  const [opened, setOpened] = useState<string>()
  return (
    <Loaded query={query}>
      {({ rows, total }) => {
        const shown = rows.find((row) => wordingOf(row) === opened) ?? rows[0]
        return (
          <Grid>
            <Grid.Col span={{ base: 12, md: 5 }}>
              <DataTable
                label={t.label}
                search={t.search}
                rows={rows}
                paged={{ ...control, total }}
                maxHeight="max(240px, 100vh - 385px)"
                empty={control.view.search ? t.noMatch : t.none}
                onOpen={(row) => setOpened(wordingOf(row))}
                isSelected={(row) => row === shown}
                columns={[
                  { id: 'noun', title: t.noun, value: ({ n }) => n },
                  { id: 'pattern', title: t.pattern, value: ({ c, v }) => c + v },
                  { id: 'count', title: t.count, numeric: true, value: ({ count }) => count },
                  {
                    id: 'finalCount',
                    title: t.finalCount,
                    numeric: true,
                    value: ({ finalCount }) => finalCount,
                  },
                ]}
              />
            </Grid.Col>
            <Grid.Col span={{ base: 12, md: 7 }}>{shown && <Examples candidate={shown} />}</Grid.Col>
          </Grid>
        )
      }}
    </Loaded>
  )
}
