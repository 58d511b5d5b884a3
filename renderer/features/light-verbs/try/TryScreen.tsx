import { Button, Checkbox, Grid, Stack, Text, Textarea } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { IconWriting } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, trpc } from '../../../app/api'
import { useDraft } from '../../../app/draft'
import { useJob } from '../../../app/jobs'
import { defineMessages, useMessages } from '../../../app/language'
import { handler, notifySaved } from '../../../app/notify'
import { Empty } from '../../../components/Empty'
import { KeyButton } from '../../../components/KeyButton'
import { Loaded, Loading } from '../../../components/Loaded'
import { Page, Panel } from '../../../components/Page'
import { chooseSavePath } from '../../../files/choose'
import { Result } from './Result'
import { Suggestions } from './Suggestions'
import { type Choices, suggestionsOf, withAccepted } from './choices'
import { TRY_KEYS } from './keys'

const messages = defineMessages({
  en: {
    title: 'Rewrite a text',
    description: 'Rewrite your own text with plain verbs, as this project’s answers and lexicon would.',
    text: 'Text',
    textHint: 'Press Esc to leave the box and use the keys.',
    placeholder: 'Paste or type Japanese text',
    lookAlikes: 'Show look-alikes',
    found: 'Constructions',
    counts: (found: number, rewritable: number, accepted: number) =>
      `${found} found, ${rewritable} can be rewritten, ${accepted} accepted`,
    left: (count: number) =>
      `${count} ${count === 1 ? 'is' : 'are'} less than 90% sure, so “Accept the rest” leaves ${count === 1 ? 'it' : 'them'} for you to read.`,
    empty: 'Paste a text to begin',
    none: 'No light-verb construction found',
    help: 'Phrases such as 影響を与える and 調査を行う show up here, each with its rewrites and the reason for them.',
    sample: 'Use a model-written sample',
    export: 'Export rules for textlint (prh)',
  },
  ja: {
    title: '文章を書き換える',
    description: 'このプロジェクトの判定と辞書を使って、手元の文章を動詞だけの表現に言い換えます。',
    text: '文章',
    textHint: 'Esc キーで入力欄を離れると、キー操作が使えます。',
    placeholder: '日本語の文章を貼り付けるか、入力してください',
    lookAlikes: '形だけ似た表現も表示',
    found: '機能動詞構文',
    counts: (found, rewritable, accepted) =>
      `${found} 件中、言い換え可能 ${rewritable} 件、採用 ${accepted} 件`,
    left: (count) => `確信度が 90% 未満の ${count} 件は「残りを採用」の対象外です。読んで判断してください。`,
    empty: '文章を貼り付けてください',
    none: '機能動詞構文は見つかりませんでした',
    help: '「影響を与える」「調査を行う」のような表現が、言い換えとその理由とともにここに並びます。',
    sample: '例文（モデル作成）を使う',
    export: 'textlint 用ルール（prh）を書き出す',
  },
})

const SAMPLE =
  '長雨が工事の日程に大きな影響を与えた。市は来週、堤防の点検を行います。\n' +
  '担当者は住民から厳しい指摘を受けたが、丁寧な説明を続けた。その姿勢は多くの人に安心を与えた。\n' +
  '市長は専門家が勧める対策を講じる考えだ。'
const TYPING_PAUSE_MS = 200

export default function TryScreen() {
  const t = useMessages(messages)
  const [typed, setTyped] = useDraft('try text', '')
  const [chosen, setChosen] = useDraft<[string, string | null][]>('try choices', [])
  const choices: Choices = new Map(chosen)
  const setChoices = (next: Choices) => setChosen([...next])
  const [text] = useDebouncedValue(typed, TYPING_PAUSE_MS)
  const found = useQuery(trpc.lightVerbs.rewriting.find.queryOptions({ text }, { gcTime: 0 }))
  const [showsLookAlikes, setShowsLookAlikes] = useState(false)
  const findings = found.error ? [] : (found.data?.findings ?? [])
  const suggestions = suggestionsOf(findings, choices).filter(
    ({ phrases }) => showsLookAlikes || phrases.length > 0,
  )
  const rewritable = suggestions.filter(({ rewrites }) => rewrites.length > 0)
  const open = rewritable.filter(({ id }) => !choices.has(id))
  const sure = open.filter(({ rewrites }) => rewrites[0]!.isSure)
  const acceptAll = () =>
    setChoices(
      withAccepted(
        choices,
        suggestions,
        sure.map((one) => [one, one.rewrites[0]!]),
      ),
    )

  const exportPrh = useJob(api.lightVerbs.rewriting.exportPrh.mutate, {
    onSuccess: ({ path }) => notifySaved(path),
  })
  const saveRules = handler(async () => {
    const path = await chooseSavePath({ title: t.export, name: 'prh.yml', extensions: ['yml', 'yaml'] })
    if (path) exportPrh.mutate({ path, text })
  })

  return (
    <Page
      title={t.title}
      description={t.description}
      actions={
        <Button variant="default" loading={exportPrh.isPending} onClick={saveRules}>
          {t.export}
        </Button>
      }
    >
      <Grid>
        <Grid.Col span={{ base: 12, md: 5 }}>
          <Stack>
            <Panel title={t.text} description={t.textHint}>
              <Textarea
                aria-label={t.text}
                lang="ja"
                autoFocus={typed === ''}
                placeholder={t.placeholder}
                value={typed}
                onChange={(event) => setTyped(event.currentTarget.value)}
                onKeyDown={(event) => event.key === 'Escape' && event.currentTarget.blur()}
                styles={{ input: { height: 'calc(50vh - 155px)', minHeight: 100 } }}
              />
            </Panel>
            {found.data && !found.error && <Result text={found.data.text} suggestions={suggestions} />}
          </Stack>
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 7 }}>
          <Panel
            title={t.found}
            description={
              suggestions.length > 0 &&
              t.counts(
                suggestions.length,
                rewritable.length,
                rewritable.filter(({ accepted }) => accepted).length,
              )
            }
            actions={
              <>
                <Checkbox
                  size="xs"
                  label={t.lookAlikes}
                  checked={showsLookAlikes}
                  onChange={(event) => setShowsLookAlikes(event.currentTarget.checked)}
                />
                <KeyButton size="xs" action={TRY_KEYS.all} onPress={acceptAll} disabled={sure.length === 0} />
              </>
            }
          >
            {open.length > sure.length && (
              <Text size="xs" c="dimmed">
                {t.left(open.length - sure.length)}
              </Text>
            )}
            <Loaded query={found}>
              {() =>
                suggestions.length > 0 ? (
                  <Suggestions suggestions={suggestions} choices={choices} onChange={setChoices} />
                ) : found.isPlaceholderData ? (
                  <Loading />
                ) : (
                  <Empty icon={IconWriting} title={text.trim() ? t.none : t.empty} description={t.help}>
                    {typed === '' && <Button onClick={() => setTyped(SAMPLE)}>{t.sample}</Button>}
                  </Empty>
                )
              }
            </Loaded>
          </Panel>
        </Grid.Col>
      </Grid>
    </Page>
  )
}
