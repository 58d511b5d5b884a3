import { Alert, Button, CopyButton, Group, List, Select, Text } from '@mantine/core'
import { IconBulb, IconChartDots, IconReport } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, trpc } from '../../../app/api'
import { useJob } from '../../../app/jobs'
import { DialogDepth } from '../../../app/keys'
import { defineMessages, language, useLocalize, useMessages } from '../../../app/language'
import { goTo, screenLink, useRoute } from '../../../app/location'
import { handler, notifySaved } from '../../../app/notify'
import { Empty } from '../../../components/Empty'
import { Loaded } from '../../../components/Loaded'
import { Page, Panel } from '../../../components/Page'
import { ReviewDialog } from '../../../core/review/ReviewDialog'
import { chooseSavePath } from '../../../files/choose'
import { Differences } from './Differences'
import { Distribution } from './Distribution'
import { type Opened, PairsBehind, PairsDrawer } from './PairsBehind'
import { Means, Ranking, Raters } from './Systems'
import type { PanelProps, Results, Selection } from './shared'

const messages = defineMessages({
  en: {
    title: 'Results',
    description: 'How each system did. Click any number to read the pairs behind it.',
    question: 'Question',
    choice: 'Choice',
    any: 'Any',
    report: 'Write the report',
    where: 'Name a new folder for the report',
    none: 'No answers yet',
    noneHelp:
      'Results appear as soon as a pair has an answer. Rate some pairs, or add ratings that you already have.',
    rate: 'Rate pairs',
    add: 'Add pairs or ratings',
    findings: 'What the answers show',
    unjudged: (systems: string) => `No answers yet: ${systems}.`,
    corrections: 'Corrections',
    correctionsHelp: 'The outputs that people corrected, with what they changed.',
    method: 'Method',
    methodHelp:
      'A paragraph for your paper. The report holds it too, with every table as CSV, xlsx and LaTeX.',
    copy: 'Copy',
    copied: 'Copied',
  },
  ja: {
    title: '結果',
    description: 'システムごとの評価です。数値をクリックすると、その元になったペアを読めます。',
    question: '質問',
    choice: '選択肢',
    any: 'いずれか',
    report: 'レポートを書き出す',
    where: 'レポート用の新しいフォルダーの名前',
    none: 'まだ回答がありません',
    noneHelp: 'ペアに回答が付くと結果が表示されます。ペアを評価するか、手元の評価を読み込んでください。',
    rate: 'ペアを評価する',
    add: 'ペアや評価を追加する',
    findings: '回答から分かること',
    unjudged: (systems) => `まだ回答のないシステム: ${systems}`,
    corrections: '修正文',
    correctionsHelp: '修正された出力と、その変更箇所です。',
    method: '方法',
    methodHelp: '論文に使える説明文です。レポートには、この文と全部の表（CSV、xlsx、LaTeX）が入ります。',
    copy: 'コピー',
    copied: 'コピーしました',
  },
})

function ReportButton() {
  const t = useMessages(messages)
  const publish = useJob(api.team.publish.mutate, { onSuccess: ({ report }) => notifySaved(report) })
  const write = handler(async () => {
    const folder = await chooseSavePath({ title: t.where, name: 'report' })
    if (folder) publish.mutate({ folder, language: language.get() })
  })
  return (
    <Button leftSection={<IconReport size={16} />} loading={publish.isPending} onClick={write}>
      {t.report}
    </Button>
  )
}

function Findings({ results: { comparisons, unjudged } }: Pick<PanelProps, 'results'>) {
  const [t, localize] = [useMessages(messages), useLocalize()]
  const lines = [
    ...comparisons.flatMap(({ isHeadline, advice }) => (isHeadline ? localize(advice) : [])),
    ...(unjudged.length > 0 ? [t.unjudged(unjudged.join(', '))] : []),
  ]
  if (lines.length === 0) return null
  return (
    <Alert icon={<IconBulb />} title={t.findings} role="status">
      <List size="sm" spacing={2}>
        {lines.map((line) => (
          <List.Item key={line}>{line}</List.Item>
        ))}
      </List>
    </Alert>
  )
}

function Method({ question }: { question: string }) {
  const [t, localize] = [useMessages(messages), useLocalize()]
  const method = useQuery(trpc.pairs.method.queryOptions({ question }, { placeholderData: undefined }))
  const copy = method.data && (
    <CopyButton value={localize(method.data)}>
      {({ copied, copy: onClick }) => (
        <Button variant="default" size="xs" onClick={onClick}>
          {copied ? t.copied : t.copy}
        </Button>
      )}
    </CopyButton>
  )
  return (
    <Panel title={t.method} description={t.methodHelp} actions={copy}>
      <Loaded query={method}>{(text) => <Text size="sm">{text && localize(text)}</Text>}</Loaded>
    </Panel>
  )
}

function Figures({ results }: { results: Results }) {
  const t = useMessages(messages)
  const [selection, setSelection] = useState<Selection>()
  const [opened, setOpened] = useState<Opened>()
  const { question, systems, comparisons, raters } = results
  const panel = { results, onOpen: setSelection }
  if (systems.length === 0) {
    return (
      <Empty icon={IconChartDots} title={t.none} description={t.noneHelp}>
        <Button component="a" href={screenLink('rate')}>
          {t.rate}
        </Button>
        <Button component="a" href={screenLink('pairs')} variant="default">
          {t.add}
        </Button>
      </Empty>
    )
  }
  return (
    <>
      <Findings results={results} />
      <Means {...panel} />
      {question.type === 'preference' && <Ranking {...panel} />}
      <Distribution {...panel} />
      {comparisons.length > 0 && <Differences {...panel} />}
      {question.type === 'text' && (
        <Panel title={t.corrections} description={t.correctionsHelp}>
          <PairsBehind
            results={results}
            selection={{ answer: 'corrected' }}
            label={t.corrections}
            onReview={setOpened}
          />
        </Panel>
      )}
      {raters.length > 1 && <Raters {...panel} />}
      <Method question={question.kind} />
      {selection && (
        <PairsDrawer
          results={results}
          selection={selection}
          onReview={setOpened}
          isCovered={opened !== undefined}
          onClose={() => setSelection(undefined)}
        />
      )}
      <DialogDepth value={selection ? 1 : 0}>
        {opened && <ReviewDialog {...opened} onClose={() => setOpened(undefined)} />}
      </DialogDepth>
    </>
  )
}

export default function ResultsScreen() {
  const [t, localize] = [useMessages(messages), useLocalize()]
  const { parameters } = useRoute()
  const questions = useQuery(trpc.questions.list.queryOptions()).data?.questions
  // A link may name a question or a choice that has since been replaced.
  const named = questions?.find(({ kind }) => kind === parameters.question)
  const choice = named?.declaration.choices?.find(({ name }) => name === parameters.choice)?.name
  const query = useQuery(
    trpc.pairs.results.queryOptions(
      { question: named?.kind, choice, withCorrections: false },
      { enabled: questions !== undefined },
    ),
  )
  return (
    <Page
      title={t.title}
      description={t.description}
      actions={Boolean(query.data?.systems.length) && <ReportButton />}
    >
      <Loaded query={query}>
        {(results) => {
          const { question, choices, measure } = results
          return (
            <>
              <Group align="flex-end">
                {questions && questions.length > 1 && (
                  <Select
                    label={t.question}
                    data={questions.map(({ kind, title }) => ({ value: kind, label: localize(title) }))}
                    value={question.kind}
                    onChange={(kind) => goTo('results', { question: kind! })}
                  />
                )}
                {choices.length > 0 && (
                  <Select
                    label={t.choice}
                    data={[...(question.type === 'choices' ? [{ value: '', label: t.any }] : []), ...choices]}
                    value={measure.choice ?? ''}
                    onChange={(name) => goTo('results', { question: question.kind, choice: name! })}
                  />
                )}
                <Text fw={600} pb={6}>
                  {localize(question.prompt) !== localize(question.title) || questions?.length === 1
                    ? localize(question.prompt)
                    : null}
                </Text>
              </Group>
              <Figures key={question.kind} results={results} />
            </>
          )
        }}
      </Loaded>
    </Page>
  )
}
