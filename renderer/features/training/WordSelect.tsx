import { Select } from '@mantine/core'
import { useMessages } from '../../app/language'
import { useParameter } from '../../app/location'
import { terms } from './terms'

const SEARCHABLE_FROM = 50
/** No word is this, since words are trimmed. */
const ALL = ' '

/** The word chosen on this screen; undefined for all of them. */
export function useWord(words: readonly string[]) {
  const [chosen, choose] = useParameter('word', ALL)
  return [words.includes(chosen) ? chosen : undefined, (word?: string) => choose(word ?? ALL)] as const
}

interface Props {
  words: readonly string[]
  value: string | undefined
  onChange: (word: string | undefined) => void
  /** Offer "All words". */
  orAll?: boolean
}

/** Nothing where there is only one problem. */
export function WordSelect({ words, value, onChange, orAll }: Props) {
  const t = useMessages(terms)
  if (words.length < 2) return null
  const data = words.map((word) => ({ value: word, label: word || t.noWord }))
  return (
    <Select
      aria-label={t.word}
      w={140}
      searchable={words.length >= SEARCHABLE_FROM}
      limit={500}
      data={orAll ? [{ value: ALL, label: t.allWords }, ...data] : data}
      value={value ?? ALL}
      onChange={(word) => onChange(word === null || word === ALL ? undefined : word)}
    />
  )
}
