import { Anchor, Button, Group, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { api, trpc } from '../../../app/api'
import { counted, formatCount } from '../../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { goTo, screenLink } from '../../../app/location'
import { Loaded } from '../../../components/Loaded'
import { Panel } from '../../../components/Page'
import { Figure } from '../../../components/Stat'
import { Review } from '../../../core/review/Review'
import { useOneJob } from '../use-one-job'
import { type AuditSummary, checkTitles } from './checks'

const messages = defineMessages({
  en: {
    find: 'Find misleading instances',
    again: 'Find again',
    all: 'Try every instance',
    evaluate: 'See whether it helped',
    review: 'Review them',
    ready:
      'Each source instance is left out in turn, and the model is scored on the target labels outside the test set.',
    found: (size: number, scored: number, decided: number) =>
      `of ${counted(size, 'source instance')}, judged by ${counted(scored, 'target label')} outside the test set. Decided so far: ${formatCount(decided)}.`,
    screened: (count: number) => `Only the ${formatCount(count)} likeliest were tried, so there may be more.`,
    needs: {
      target: 'This needs labelled instances of a target domain, outside the test set.',
      test: 'Lock a test set first. The labels that choose these instances cannot also show whether removing them helped.',
      labels: 'This needs some labels in the target, outside the test set.',
    },
    links: { target: 'Add a target', test: 'Lock a test set', labels: 'Label new texts' },
  },
  ja: {
    find: '誤誘導する事例を調べる',
    again: '調べ直す',
    all: '全件を調べる',
    evaluate: '効果を確かめる',
    review: '点検する',
    ready: 'ソースの事例を 1 件ずつ除いて学習し、テストセット以外のターゲットのラベルで採点します。',
    found: (size, scored, decided) =>
      `件（ソース ${formatCount(size)} 件中）。テストセット以外のターゲットのラベル ${formatCount(scored)} 件で調べました。判定済みは ${formatCount(decided)} 件です。`,
    screened: (count) =>
      `可能性の高い ${formatCount(count)} 件だけを調べたため、ほかにもあるかもしれません。`,
    needs: {
      target: 'ターゲットのドメインに、テストセット以外のラベル付き事例が必要です。',
      test: '先にテストセットを固定してください。事例を選んだラベルでは、除外の効果を測れません。',
      labels: 'テストセット以外のターゲットに、いくつかラベルが必要です。',
    },
    links: { target: 'ターゲットを追加', test: 'テストセットを固定', labels: 'ラベルを付ける' },
  },
})

/** The search for misleading instances: what it needs, the button that starts it, and what it found. */
export function Misleading({ summary: { misleading, searchNeeds, meanings } }: { summary: AuditSummary }) {
  const t = useMessages(messages)
  const title = useMessages(checkTitles).misleading
  const help = useLocalize()(meanings.misleading)
  const { start, isRunning } = useOneJob(
    trpc.training.audit.seekMisleading,
    api.training.audit.seekMisleading.mutate,
  )
  const actions = (
    <>
      {!searchNeeds && misleading?.isBehind !== false && (
        <Button variant={misleading ? 'default' : 'filled'} loading={isRunning} onClick={() => start({})}>
          {misleading ? t.again : t.find}
        </Button>
      )}
      {misleading && misleading.refitted < misleading.size && (
        <Button variant="default" loading={isRunning} onClick={() => start({ all: true })}>
          {t.all}
        </Button>
      )}
      {misleading && misleading.count > 0 && (
        <Button component="a" href={screenLink('audit', { rows: 'misleading', tab: 'queue' })}>
          {t.review}
        </Button>
      )}
    </>
  )
  return (
    <Panel title={title} description={help} actions={actions}>
      {misleading ? (
        <Group gap="xs" align="baseline" wrap="nowrap">
          <Text fz={26} fw={600} lh={1.3} component="div">
            <Figure onOpen={misleading.count > 0 ? () => goTo('audit', { rows: 'misleading' }) : undefined}>
              {formatCount(misleading.count)}
            </Figure>
          </Text>
          <Text size="sm">
            {t.found(misleading.size, misleading.scored, misleading.decided)}{' '}
            {misleading.refitted < misleading.size && t.screened(misleading.refitted)}
          </Text>
        </Group>
      ) : (
        <Text size="sm">
          {searchNeeds ? t.needs[searchNeeds] : t.ready}{' '}
          {searchNeeds && (
            <Anchor
              inherit
              underline="always"
              href={screenLink(searchNeeds === 'target' ? 'instances' : 'label')}
            >
              {t.links[searchNeeds]}
            </Anchor>
          )}
        </Text>
      )}
    </Panel>
  )
}

/** The misleading instances one at a time or, until some are found, the search for them. */
export function MisleadingQueue({ word }: { word: string | undefined }) {
  const t = useMessages(messages)
  const query = useQuery(trpc.training.audit.summary.queryOptions())
  const next = (
    <Button component="a" href={screenLink('runs')}>
      {t.evaluate}
    </Button>
  )
  const queue = ['audit', 'misleading', ...(word === undefined ? [] : [word])].join(':')
  return (
    <Loaded query={query}>
      {(summary) =>
        summary.misleading?.count ? (
          <Review key={summary.misleading.id} queue={queue} next={next} />
        ) : (
          <Misleading summary={summary} />
        )
      }
    </Loaded>
  )
}
