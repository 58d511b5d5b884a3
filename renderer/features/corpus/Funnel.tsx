import { Progress, SimpleGrid } from '@mantine/core'
import type { Outputs } from '../../app/api'
import { counted, formatCount, formatPercent } from '../../app/format'
import { defineMessages, useMessages } from '../../app/language'
import { Stat } from '../../components/Stat'

export type Overview = Outputs['corpus']['overview']

const messages = defineMessages({
  en: {
    sentences: 'Sentences',
    from: (sources: number) => `from ${counted(sources, 'file')}`,
    withTriple: 'With noun + verb',
    withCandidate: 'With a candidate',
    share: (percent: string, count: number) => `${percent} of sentences, ${counted(count, 'time')}`,
    distinct: 'Distinct candidates',
    patterns: (count: number) => `in ${counted(count, 'pattern')}, such as を行う`,
    frequent: (times: number) => `Seen ${times} times or more`,
    ofCandidates: (percent: string) => `${percent} of candidates`,
  },
  ja: {
    sentences: '文',
    from: (sources) => `${formatCount(sources)} ファイル`,
    withTriple: '名詞＋動詞を含む文',
    withCandidate: '候補を含む文',
    share: (percent, count) => `文の ${percent}（延べ ${formatCount(count)} 回）`,
    distinct: '候補の異なり数',
    patterns: (count) => `「を行う」など ${formatCount(count)} パターン`,
    frequent: (times) => `${times} 回以上現れる候補`,
    ofCandidates: (percent) => `候補の ${percent}`,
  },
})

/** From sentences down to the candidates worth judging. A bar is a step's share of where it started. */
export function Funnel({ overview }: { overview: Overview }) {
  const t = useMessages(messages)
  const { sentences, withTriple, withCandidate, distinct, frequent } = overview
  const percent = (part: number, whole: number) => formatPercent(whole > 0 ? part / whole : null)
  const steps = [
    [t.sentences, sentences, sentences, t.from(overview.sources)],
    [t.withTriple, withTriple, sentences, t.share(percent(withTriple, sentences), overview.triples)],
    [
      t.withCandidate,
      withCandidate,
      sentences,
      t.share(percent(withCandidate, sentences), overview.candidates),
    ],
    [t.distinct, distinct, distinct, t.patterns(overview.patterns)],
    [t.frequent(overview.frequentFrom), frequent, distinct, t.ofCandidates(percent(frequent, distinct))],
  ] as const
  return (
    <SimpleGrid cols={{ base: 3, md: 5 }} spacing="xs">
      {steps.map(([label, part, whole, note], step) => (
        <Stat
          key={label}
          label={label}
          value={formatCount(part)}
          note={
            <>
              <Progress
                aria-hidden
                size="sm"
                my={4}
                color={step < 3 ? undefined : 'teal'}
                value={(100 * part) / (whole || 1)}
              />
              {note}
            </>
          }
        />
      ))}
    </SimpleGrid>
  )
}
