import { Group, Input, Stack, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { Answer, Declaration, Localized, Question } from '../../../main/hosts/api/types'
import { trpc } from '../../app/api'
import { useLocalize } from '../../app/language'
import { QuestionInput } from '../review/QuestionInput'
import { asDeclared } from './QuestionFields'

/** Each question as it would be asked, or its fault. The last result stays while the next is fetched. */
export function useCheckedQuestions(declarations: readonly Declaration[]) {
  const {
    data = [],
    isPlaceholderData,
    isSuccess,
  } = useQuery(trpc.questions.preview.queryOptions({ questions: declarations.map(asDeclared) }))
  return { checked: data, isSound: isSuccess && !isPlaceholderData && data.every(({ fault }) => !fault) }
}

/** A question as an annotator gets it. It can be answered, and saves nothing. */
export function QuestionPreview({ question, original = '' }: { question: Question; original?: string }) {
  const localize = useLocalize()
  const [own, setOwn] = useState<Answer>()
  return (
    <Stack gap="xs">
      <Text fw={600} c="bright">
        {localize(question.prompt)}
      </Text>
      <Group gap="xs">
        <QuestionInput
          kind="preview"
          takesFocus={false}
          question={question}
          own={own}
          original={{ text: original, draft: original }}
          onAnswer={(verdict, value) => setOwn({ verdict, value: value ?? null })}
        />
      </Group>
    </Stack>
  )
}

/** What is wrong with a question, as a sentence. */
export function QuestionFault({ fault }: { fault: Localized | null | undefined }) {
  const localize = useLocalize()
  if (!fault) return null
  return (
    <Input.Error role="alert" size="md">
      {localize(fault).replace(/^./, (first) => first.toUpperCase())}
    </Input.Error>
  )
}
