import { Button, Select } from '@mantine/core'
import { IconAward } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { type Outputs, trpc } from '../../app/api'
import { withCount } from '../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../app/language'
import { screenLink, useParameter } from '../../app/location'
import { Empty } from '../../components/Empty'
import { Loaded } from '../../components/Loaded'

const messages = defineMessages({
  en: {
    gold: 'Gold version',
    empty: 'No gold version yet',
    emptyHelp: 'Scores and reports name a frozen version, so that they can be repeated.',
    freeze: 'Freeze a version',
  },
  ja: {
    gold: '正解データの版',
    empty: '正解データの版がまだありません',
    emptyHelp: 'あとから再現できるように、評価とレポートには確定した版を使います。',
    freeze: '版を確定する',
  },
})

export type Gold = Outputs['team']['gold']['versions'][number]

interface Props {
  children: (gold: Gold, picker: ReactNode) => ReactNode
  /** What to show when there is no version, instead of asking for one. */
  without?: ReactNode
  /** Offers the questions that were frozen together as one version. */
  isWhole?: boolean
}

/** Gives `children` the gold version that the route names, or the newest, and the box that chooses it. */
export function WithGold({ children, without, isWhole }: Props) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const query = useQuery(trpc.team.gold.versions.queryOptions())
  const [chosen, choose] = useParameter('gold', '')
  return (
    <Loaded query={query}>
      {(versions) => {
        const gold = versions.find(({ id }) => id === chosen) ?? versions[0]
        if (!gold) {
          return (
            without ?? (
              <Empty icon={IconAward} title={t.empty} description={t.emptyHelp}>
                <Button component="a" href={screenLink('gold', { tab: 'versions' })}>
                  {t.freeze}
                </Button>
              </Empty>
            )
          )
        }
        const freezeOf = ({ name, createdAt }: Gold) => name + createdAt
        const data = versions.flatMap((first) => {
          const held = isWhole ? versions.filter((each) => freezeOf(each) === freezeOf(first)) : [first]
          const titles = held.map(({ title }) => localize(title)).join(', ')
          const items = held.reduce((total, each) => total + each.items, 0)
          return held[0] === first
            ? { value: first.id, label: withCount(`${first.name} · ${titles}`, items) }
            : []
        })
        return children(gold, <Select label={t.gold} w={360} value={gold.id} onChange={choose} data={data} />)
      }}
    </Loaded>
  )
}
