// The controls with which a question is answered. They follow from its type.

import { Button, Group, Kbd, NumberInput, Slider, Stack, Text, Textarea } from '@mantine/core'
import { type ComponentProps, useEffect, useRef, useState } from 'react'
import type { Answer, Choice, Question } from '../../../main/hosts/api/types'
import { useDraft } from '../../app/draft'
import { defineMessages, useLocalize, useMessages } from '../../app/language'
import { KeyButton } from '../../components/KeyButton'
import { type AnswerKey, answerKeysOf } from './keys'

const messages = defineMessages({
  en: {
    save: 'Save',
    saveChosen: (count: number) => `Save ${count} chosen`,
    number: 'Your rating',
    correction: 'Your correction',
    correctionHelp: 'Enter saves it, Shift+Enter starts a new line, and Esc closes the box.',
  },
  ja: {
    save: '保存',
    saveChosen: (count) => `選んだ ${count} 件を保存`,
    number: '評価',
    correction: '修正文',
    correctionHelp: 'Enter で保存、Shift+Enter で改行、Esc で閉じます。',
  },
})

export interface QuestionInputProps {
  kind: string
  question: Question
  own?: Answer
  /** By verdict. */
  colors?: Partial<Record<string, string>>
  /** What a correction starts from, and the name under which it waits until it is saved. */
  original?: { text: string; draft: string }
  onAnswer: (verdict: string, value?: string) => void
}

const YES_NO_COLORS = { yes: 'teal', no: 'red' }

/** A button grows to hold its description. */
const DESCRIBED = {
  h: 'auto',
  mih: 36,
  py: 6,
  styles: { label: { whiteSpace: 'normal', textAlign: 'left' } },
} as const

export function ChoiceButton({ choice, ...props }: { choice: Choice } & ComponentProps<typeof KeyButton>) {
  const localize = useLocalize()
  if (!choice.description) return <KeyButton {...props} />
  // The key beside a point of a scale is its number already.
  const title = localize(choice.title) === props.action.key ? '' : localize(choice.title)
  return (
    <KeyButton
      {...DESCRIBED}
      maw={260}
      aria-label={`${localize(choice.title)}: ${choice.description}`}
      {...props}
    >
      <span>
        {title}
        <Text span display="block" size={title ? 'xs' : 'sm'} fw={400}>
          {choice.description}
        </Text>
      </span>
    </KeyButton>
  )
}

function OneKeyEach({ kind, question, own, colors = YES_NO_COLORS, onAnswer }: QuestionInputProps) {
  return answerKeysOf(kind, question).map(({ choice, action }) => (
    <ChoiceButton
      key={choice.verdict}
      choice={choice}
      action={action}
      variant={colors[choice.verdict] ? 'light' : 'default'}
      color={colors[choice.verdict]}
      chosen={own?.verdict === choice.verdict}
      onPress={() => onAnswer(choice.verdict)}
    />
  ))
}

const focus = (element: HTMLElement | null) => element?.focus({ preventScroll: true })

/** Keys tick the options, and Enter saves them. With none ticked, Enter alone answers. */
function SeveralChoices({
  kind,
  question,
  own,
  onAnswer,
  takesFocus,
}: QuestionInputProps & { takesFocus: boolean }) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const [chosen, none] = question.choices as [Choice, Choice]
  const [ticked, setTicked] = useState(own?.value?.split('; ') ?? [])
  const save = useRef<HTMLButtonElement>(null)
  useEffect(() => {
    if (takesFocus) focus(save.current)
  }, [takesFocus])

  function toggle(option: string) {
    setTicked((now) => (now.includes(option) ? now.filter((each) => each !== option) : [...now, option]))
    focus(save.current)
  }

  return (
    <>
      {answerKeysOf(kind, { ...question, choices: question.options! }).map(({ choice, action }) => (
        <ChoiceButton
          key={choice.verdict}
          choice={choice}
          action={action}
          variant={ticked.includes(choice.verdict) ? 'light' : 'default'}
          chosen={ticked.includes(choice.verdict)}
          onPress={() => toggle(choice.verdict)}
        />
      ))}
      <Button
        ref={save}
        className="key-button"
        leftSection={<Kbd aria-hidden>Enter</Kbd>}
        onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
        onClick={() =>
          ticked.length > 0 ? onAnswer(chosen.verdict, ticked.join('; ')) : onAnswer(none.verdict)
        }
      >
        {ticked.length > 0 ? t.saveChosen(ticked.length) : localize(none.title)}
      </Button>
    </>
  )
}

/** For a scale with more points than there are keys. */
function LongScale({
  question: { choices },
  own,
  onAnswer,
  takesFocus,
}: QuestionInputProps & { takesFocus: boolean }) {
  const t = useMessages(messages)
  const [min, second, max] = [0, 1, -1].map((place) => Number(choices.at(place)!.verdict)) as [
    number,
    number,
    number,
  ]
  const [typed, setTyped] = useState<number | string>(
    choices.find(({ verdict }) => verdict === own?.verdict)?.verdict ?? '',
  )
  const point = choices.find(({ verdict }) => typed !== '' && Number(verdict) === Number(typed))
  const save = () => point && onAnswer(point.verdict)
  return (
    <Stack gap={4} flex={1} miw={320}>
      <Group wrap="nowrap">
        <Slider
          flex={1}
          min={min}
          max={max}
          step={second - min}
          thumbLabel={t.number}
          value={Number(typed || min)}
          onChange={setTyped}
        />
        <NumberInput
          ref={takesFocus ? focus : undefined}
          w={90}
          aria-label={t.number}
          min={min}
          max={max}
          step={second - min}
          value={typed}
          error={typed !== '' && !point}
          onChange={setTyped}
          onKeyDown={({ key, repeat }) => key === 'Enter' && !repeat && save()}
        />
        <Button disabled={!point} onClick={save}>
          {t.save}
        </Button>
      </Group>
      <Text size="xs" c="dimmed">
        {choices
          .flatMap(({ verdict, description }) => (description ? `${verdict}: ${description}` : []))
          .join(' · ')}
      </Text>
    </Stack>
  )
}

function Correction({ kind, question, own, original, onAnswer }: QuestionInputProps) {
  const t = useMessages(messages)
  const [corrected, unchanged] = answerKeysOf(kind, question) as [AnswerKey, AnswerKey]
  const [draft, setDraft, discard] = useDraft<string | undefined>(
    `correction ${kind} ${original?.draft}`,
    undefined,
  )
  const [isOpen, setOpen] = useState(draft !== undefined && draft !== own?.value)
  const text = draft ?? own?.value ?? original?.text ?? ''

  function save() {
    const typed = text.trim()
    if (typed === '') return
    if (typed === original?.text) onAnswer(unchanged.choice.verdict)
    else onAnswer(corrected.choice.verdict, typed)
  }

  // It is kept until the answer is seen to have been saved.
  useEffect(() => {
    if (draft !== undefined && draft.trim() === own?.value) discard()
  }, [draft, own?.value, discard])

  return (
    <>
      {isOpen && (
        <Textarea
          ref={focus}
          w="100%"
          autosize
          maxRows={8}
          data-mantine-stop-propagation
          label={t.correction}
          description={t.correctionHelp}
          value={text}
          onChange={({ target }) => setDraft(target.value)}
          onKeyDown={(event) => {
            if (event.key === 'Escape') setOpen(false)
            if (event.key !== 'Enter' || event.shiftKey) return
            event.preventDefault()
            save()
          }}
        />
      )}
      {isOpen ? (
        <Button onClick={save}>{t.save}</Button>
      ) : (
        <KeyButton
          action={corrected.action}
          chosen={own?.verdict === corrected.choice.verdict}
          onPress={() => setOpen(true)}
        />
      )}
      <KeyButton
        action={unchanged.action}
        chosen={own?.verdict === unchanged.choice.verdict}
        onPress={() => onAnswer(unchanged.choice.verdict)}
      />
    </>
  )
}

/** Whether its controls hold what has been ticked or typed, and so have to start afresh with each item. */
export const holdsInput = ({ type, choices }: Question) =>
  type === 'choices' || type === 'text' || (type === 'scale' && choices.some(({ key }) => key === ''))

/** In a preview, `takesFocus` is off, since the user is typing elsewhere. */
export function QuestionInput({
  takesFocus = true,
  ...props
}: QuestionInputProps & { takesFocus?: boolean }) {
  const { question } = props
  if (!holdsInput(question)) return <OneKeyEach {...props} />
  if (question.type === 'text') return <Correction {...props} />
  return question.type === 'choices' ? (
    <SeveralChoices {...props} takesFocus={takesFocus} />
  ) : (
    <LongScale {...props} takesFocus={takesFocus} />
  )
}
