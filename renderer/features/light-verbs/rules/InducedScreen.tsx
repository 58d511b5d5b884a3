import { defineMessages, useMessages } from '../../../app/language'
import { Page } from '../../../components/Page'
import { InducedRules } from './InducedRules'

const messages = defineMessages({
  en: {
    title: 'Induced rules',
    description:
      'The rules that the paper on the synonymy of light-verb constructions would induce from your answers: for each pattern, which nouns take which form.',
  },
  ja: {
    title: '判定から得た規則',
    description:
      '機能動詞構文の同義性判定の論文の方法で、回答から導いた規則です。パターンごとに、どの名詞がどの形式になるかを示します。',
  },
})

export default function InducedScreen() {
  return (
    <Page {...useMessages(messages)}>
      <InducedRules />
    </Page>
  )
}
