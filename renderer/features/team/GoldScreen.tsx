import { useState } from 'react'
import { Button, Checkbox, Stack } from '@mantine/core'
import { IconChecks } from '@tabler/icons-react'
import { defineMessages, useMessages } from '../../app/language'
import { screenLink, useParameter } from '../../app/location'
import { Empty } from '../../components/Empty'
import { Page } from '../../components/Page'
import { RoutedTabs } from '../../components/RoutedTabs'
import { Review } from '../../core/review/Review'
import { GoldVersions } from './GoldVersions'
import { Systems } from './Systems'
import { routeTo, useScope } from './scope'

const messages = defineMessages({
  en: {
    title: 'Gold',
    description:
      'Rule on the disagreements with names hidden, freeze a version, and score systems against it. The votes are kept.',
    tabs: { adjudicate: 'Adjudicate', versions: 'Versions', systems: 'Score systems' },
    none: 'No disagreements',
    noneHelp: 'Items on which people gave different answers come here for a ruling.',
    freeze: 'Freeze a version',
    close: 'Also show ratings that are close',
    closeHelp:
      'The widest disagreements come first. Close ratings, such as 3 and 4, need no ruling: a gold version averages them.',
  },
  ja: {
    title: '正解データ',
    description:
      '名前を伏せて不一致を裁定し、版を確定して、システムを評価します。各判定者の回答はそのまま残ります。',
    tabs: { adjudicate: '裁定', versions: '版', systems: 'システムの評価' },
    none: '不一致はありません',
    noneHelp: '回答が分かれた項目は、ここで裁定できます。',
    freeze: '版を確定する',
    close: '評価の近い項目も表示する',
    closeHelp:
      '差の大きい項目から表示します。3 と 4 のように近い評価は、版を確定するときに平均するため、裁定は不要です。',
  },
})

export default function GoldScreen() {
  const t = useMessages(messages)
  const [tab] = useParameter('tab', 'adjudicate')
  const [showsClose, setShowsClose] = useState(false)
  const { kinds, kindPicker, samplePicker, within } = useScope({ prefersTestSample: tab === 'versions' })
  const adjudicate = within((scope) => {
    const freeze = (
      <Button component="a" href={screenLink('gold', { ...routeTo(scope), tab: 'versions' })}>
        {t.freeze}
      </Button>
    )
    const none = (
      <Empty icon={IconChecks} title={t.none} description={t.noneHelp}>
        {freeze}
      </Empty>
    )
    const isScale = kinds.some(({ name, type }) => name === scope.kind && type === 'scale')
    const queue = [showsClose ? 'all-disputes' : 'disputes', scope.kind, scope.sample ?? []].flat().join(':')
    return (
      <Stack gap="sm">
        {isScale && (
          <Checkbox
            label={t.close}
            description={t.closeHelp}
            checked={showsClose}
            onChange={(event) => setShowsClose(event.currentTarget.checked)}
          />
        )}
        <Review key={queue} queue={queue} next={freeze} empty={none} />
      </Stack>
    )
  })
  const versions = within((scope) => <GoldVersions kinds={kinds} scope={scope} samplePicker={samplePicker} />)
  return (
    <Page
      title={t.title}
      description={t.description}
      actions={
        tab !== 'systems' && (
          <>
            {kindPicker}
            {tab === 'adjudicate' && samplePicker}
          </>
        )
      }
    >
      <RoutedTabs titles={t.tabs} panels={{ adjudicate, versions, systems: <Systems /> }} />
    </Page>
  )
}
