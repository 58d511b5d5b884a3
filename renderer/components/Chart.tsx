import { ActionIcon, Box, ColorSwatch, Group, Menu, Text } from '@mantine/core'
import { useElementSize } from '@mantine/hooks'
import * as Plot from '@observablehq/plot'
import { IconDownload } from '@tabler/icons-react'
import { useEffect, useEffectEvent, useRef } from 'react'
import { api } from '../app/api'
import { asFileName } from '../app/format'
import { defineMessages, useMessages } from '../app/language'
import { notifyError, notifySaved } from '../app/notify'
import { chooseSavePath } from '../files/choose'
import { chartImage, type LegendEntry } from './chart-image'

/** For series, in order. They are told apart in both themes and by colour-blind readers. */
export const CHART_COLORS = [
  '#4c6ef5',
  '#f08c00',
  '#12a57c',
  '#d6559a',
  '#868e96',
  '#22a7cc',
  '#9c6ade',
  '#a6761d',
]

const messages = defineMessages({
  en: { save: (what: string) => `Save as ${what}`, menu: (title: string) => `Save the chart: ${title}` },
  ja: { save: (what) => `${what} で保存`, menu: (title) => `グラフを保存: ${title}` },
})

export type Drawn = ReturnType<typeof Plot.plot>

interface Props {
  /** Names it for a screen reader, and names its file. */
  title: string
  /** Plot's options, less the width, title and legend. */
  options: Plot.PlotOptions
  /** Names of the values of the colour channel: shows a legend, and gives them `CHART_COLORS` in order. */
  series?: readonly string[]
  /** Called after each drawing, to read its scales or listen to it. */
  onDraw?: (plot: Drawn) => void
}

/** An Observable Plot chart that fills its width and can be saved as SVG or PNG. */
export function Chart({ title, options, series = [], onDraw }: Props) {
  const t = useMessages(messages)
  const { ref: measured, width } = useElementSize<HTMLDivElement>()
  const ref = useRef<HTMLDivElement>(null)
  const colors = (options.color?.range as string[] | undefined) ?? CHART_COLORS
  const legend: LegendEntry[] = series.map((label, index) => ({
    label,
    color: colors[index % colors.length]!,
  }))
  const height = options.height ?? 240

  const draw = useEffectEvent((size: number, wanted: Plot.PlotOptions) => {
    const color = series.length > 0 ? { domain: series, range: colors, ...wanted.color } : wanted.color
    const plot = Plot.plot({
      height,
      style: { font: 'inherit', fontSize: '12px' },
      ...wanted,
      color,
      width: size,
    })
    plot.setAttribute('aria-hidden', 'true')
    ref.current?.replaceChildren(plot)
    onDraw?.(plot)
  })
  useEffect(() => {
    if (width > 0) draw(width, options)
  }, [width, options])

  async function save(format: 'svg' | 'png') {
    const name = `${asFileName(title)}.${format}`
    const path = await chooseSavePath({ title: t.save(format.toUpperCase()), name, extensions: [format] })
    const chart = ref.current?.querySelector('svg')
    if (!path || !chart) return
    await api.files.write.mutate({ path, base64: await chartImage(chart, legend, format) })
    notifySaved(path)
  }

  return (
    <Box ref={measured} pos="relative" miw={0}>
      <Group gap="md" pr={32} mb={legend.length > 0 ? 4 : 0} style={{ rowGap: 0 }}>
        {legend.map(({ label, color }) => (
          <Group key={label} gap={6}>
            <ColorSwatch color={color} size={10} radius={2} withShadow={false} />
            <Text size="xs">{label}</Text>
          </Group>
        ))}
      </Group>
      <Box ref={ref} className="chart" role="img" aria-label={title} mih={height} />
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon
            pos="absolute"
            top={-4}
            right={0}
            size="sm"
            variant="subtle"
            color="gray"
            aria-label={t.menu(title)}
          >
            <IconDownload size={14} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => void save('svg').catch(notifyError)}>{t.save('SVG')}</Menu.Item>
          <Menu.Item onClick={() => void save('png').catch(notifyError)}>{t.save('PNG')}</Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </Box>
  )
}
