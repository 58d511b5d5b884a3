import { Alert, Button, Checkbox, Divider, Group, Menu, Paper, SimpleGrid, Stack, Text } from '@mantine/core'
import { IconChevronDown, IconPlus } from '@tabler/icons-react'
import { useMutation, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { Declaration, Question } from '../../../main/hosts/api/types'
import { api, type Outputs, queryClient, trpc } from '../../app/api'
import { useDraft } from '../../app/draft'
import { counted, formatCount, withNote } from '../../app/format'
import { defineMessages, language, localize, useLocalize, useMessages } from '../../app/language'
import { screenLink } from '../../app/location'
import { handler } from '../../app/notify'
import { ErrorAlert, Loaded } from '../../components/Loaded'
import { Page, Panel } from '../../components/Page'
import { asDeclared, ListControls, QuestionFields } from '../../core/questions/QuestionFields'
import { QuestionFault, QuestionPreview, useCheckedQuestions } from '../../core/questions/QuestionPreview'
import { chooseFile } from '../../files/choose'
import { PairTexts } from './PairTexts'

const messages = defineMessages({
  en: {
    title: 'Questions',
    description: 'What is asked about each pair, in this order.',
    templates: 'Start from',
    file: 'A JSON or YAML file…',
    add: 'Add a question',
    question: (place: number) => `Question ${place}`,
    none: 'With no question here, annotators are asked “Do these mean the same?”',
    changed: (answers: number) =>
      `${answers > 0 ? `${counted(answers, 'answer')} to this question` : 'The assignments already handed out'} will stay with its earlier version, and be reported apart.`,
    sameMeaning: 'Only the wording has changed: keep the answers together',
    preview: 'Preview',
    previewHelp: 'As an annotator sees the question that you are editing. Answers here are not saved.',
    discard: 'Discard changes',
    save: 'Save',
    rate: 'Rate pairs',
    earlier: 'No longer asked',
    earlierHelp: 'Their answers are kept, and Results shows them.',
    askAgain: 'Ask again',
    answers: (count: number) => counted(count, 'answer'),
    sample: {
      source: 'The meeting was put off until next week.',
      candidates: ['The meeting was postponed to next week.', 'They cancelled the meeting next week.'],
    },
  },
  ja: {
    title: '質問',
    description: 'それぞれのペアについて、この順に質問します。',
    templates: 'ひな形から始める',
    file: 'JSON・YAML ファイル…',
    add: '質問を追加',
    question: (place) => `質問 ${place}`,
    none: '質問がなければ、「2 つの文は同じ意味ですか？」と尋ねます。',
    changed: (answers) =>
      `${answers > 0 ? `この質問への ${formatCount(answers)} 件の回答` : '配布済みの割り当て'}は前の版に残り、別々に集計します。`,
    sameMeaning: '言い回しを直しただけなので、回答をまとめて集計する',
    preview: 'プレビュー',
    previewHelp: '編集中の質問が判定者にどう見えるかを示します。ここでの回答は保存しません。',
    discard: '変更を破棄',
    save: '保存',
    rate: 'ペアを評価する',
    earlier: '現在は使っていない質問',
    earlierHelp: '回答は残っており、「結果」で確認できます。',
    askAgain: 'もう一度使う',
    answers: (count) => `${formatCount(count)} 件の回答`,
    sample: {
      source: '会議は来週に延期された。',
      candidates: ['会議は来週に先送りになった。', '来週の会議は中止された。'],
    },
  },
})

type Listed = Outputs['questions']['list']

function StartFrom({ onChoose }: { onChoose: (declarations: Declaration[]) => void }) {
  const t = useMessages(messages)
  const { data: templates = [] } = useQuery(
    trpc.questions.templates.queryOptions({ language: language.use() }),
  )
  const read = handler(async () => {
    const file = await chooseFile({ title: t.title, extensions: ['json', 'yaml', 'yml'] })
    if (file) onChoose((await api.questions.read.query({ file })).filter(({ type }) => type !== 'label'))
  })
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button variant="default" rightSection={<IconChevronDown size={14} />}>
          {t.templates}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {templates.map(({ name, title, questions }) => (
          <Menu.Item key={name} onClick={() => onChoose(questions)}>
            {title}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Item onClick={read}>{t.file}</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  )
}

/** On the project's first pair, or on a model-written one until there is any. */
function Preview({ declaration, question }: { declaration: Declaration; question: Question }) {
  const t = useMessages(messages)
  const { data: first } = useQuery(trpc.pairs.example.queryOptions())
  const wanted = question.type === 'preference' ? 2 : 1
  const shown =
    first && first.candidates.length >= wanted ? first : { ...t.sample, context: null, references: [] }
  return (
    <Panel title={t.preview} description={t.previewHelp}>
      <PairTexts
        isSmall
        {...shown}
        candidates={shown.candidates.slice(0, wanted)}
        references={declaration.showReference ? shown.references : []}
      />
      <Divider />
      <QuestionPreview key={question.type} question={question} original={shown.candidates[0]} />
    </Panel>
  )
}

function Retired({
  questions,
  onAsk,
}: Pick<Listed, 'questions'> & { onAsk: (declaration: Declaration) => void }) {
  const t = useMessages(messages)
  const localize = useLocalize()
  if (questions.length === 0) return null
  return (
    <Panel title={t.earlier} description={t.earlierHelp}>
      {questions.map(({ kind, title, question, answers, declaration }) => (
        <Group key={kind} justify="space-between" wrap="nowrap">
          <Text size="sm">
            <b>{localize(title)}</b> {withNote(localize(question.prompt), t.answers(answers))}
          </Text>
          <Button size="compact-xs" variant="default" flex="none" onClick={() => onAsk(declaration)}>
            {t.askAgain}
          </Button>
        </Group>
      ))}
    </Panel>
  )
}

function Editor({ questions }: Listed) {
  const t = useMessages(messages)
  const saved = questions.flatMap(({ isAsked, declaration, question }) =>
    isAsked ? { ...declaration, prompt: localize(question.prompt) } : [],
  )
  const [typed, setTyped, discard] = useDraft('questions', saved)
  const [sameMeaning, setSameMeaning] = useState<string[]>([])
  const [focused, setFocused] = useState(0)
  const { checked, isSound } = useCheckedQuestions(typed)
  const save = useMutation(
    trpc.questions.save.mutationOptions({
      onError: () => {},
      async onSuccess() {
        // Or the form would show the earlier questions for a moment.
        await queryClient.invalidateQueries(trpc.questions.list.queryFilter())
        discard()
        setSameMeaning([])
      },
    }),
  )
  const isChanged = JSON.stringify(typed.map(asDeclared)) !== JSON.stringify(saved.map(asDeclared))
  const previewed = Math.min(focused, typed.length - 1)
  const asked = checked[previewed]?.asked

  function change(declarations: Declaration[], place = focused) {
    save.reset()
    setTyped(declarations)
    setFocused(place)
  }

  const add = (declaration: Declaration) => {
    const others = typed.filter(({ name }) => name !== declaration.name)
    change([...others, declaration], others.length)
  }

  const actions = (
    <>
      <StartFrom onChoose={(declarations) => change(declarations, 0)} />
      {isChanged && (
        <Button variant="default" onClick={discard}>
          {t.discard}
        </Button>
      )}
      {isChanged ? (
        <Button
          disabled={!isSound}
          loading={save.isPending}
          onClick={() => save.mutate({ questions: typed.map(asDeclared), sameMeaning })}
        >
          {t.save}
        </Button>
      ) : (
        <Button component="a" href={screenLink('rate')}>
          {t.rate}
        </Button>
      )}
    </>
  )

  return (
    <Page title={t.title} description={t.description} actions={actions}>
      {save.error && <ErrorAlert error={save.error} />}
      <SimpleGrid cols={2} style={{ alignItems: 'start' }}>
        <Stack>
          {typed.map((declaration, place) => {
            const { fault, asked: effect } = checked[place] ?? {}
            return (
              <Paper
                key={place}
                withBorder
                p="md"
                component="section"
                aria-label={t.question(place + 1)}
                onFocus={() => setFocused(place)}
              >
                <Stack gap="xs">
                  <Group justify="space-between">
                    <Text fw={600} size="sm">
                      {t.question(place + 1)}
                    </Text>
                    <ListControls list={typed} place={place} name={t.question(place + 1)} onChange={change} />
                  </Group>
                  <QuestionFields
                    declaration={declaration}
                    onChange={(changed) => change(typed.with(place, changed))}
                  />
                  <QuestionFault fault={fault} />
                  {effect && (effect.leftBehind > 0 || effect.isHandedOut) && (
                    <Alert color="yellow" p="xs">
                      {!(effect.canKeep && sameMeaning.includes(declaration.name)) && (
                        <Text size="sm">{t.changed(effect.leftBehind)}</Text>
                      )}
                      {effect.canKeep && (
                        <Checkbox.Group mt={4} value={sameMeaning} onChange={setSameMeaning}>
                          <Checkbox value={declaration.name} label={t.sameMeaning} />
                        </Checkbox.Group>
                      )}
                    </Alert>
                  )}
                </Stack>
              </Paper>
            )
          })}
          {typed.length === 0 && <Text c="dimmed">{t.none}</Text>}
          <Button
            variant="default"
            leftSection={<IconPlus size={16} />}
            onClick={() => add({ name: '', prompt: '', type: 'yes-no' })}
          >
            {t.add}
          </Button>
          <Retired questions={questions.filter(({ isAsked }) => !isAsked)} onAsk={add} />
        </Stack>
        <div style={{ position: 'sticky', top: 20 }}>
          {asked && <Preview declaration={typed[previewed]!} question={asked.question} />}
        </div>
      </SimpleGrid>
    </Page>
  )
}

export default function QuestionsScreen() {
  const list = useQuery(trpc.questions.list.queryOptions())
  return <Loaded query={list}>{(listed) => <Editor {...listed} />}</Loaded>
}
