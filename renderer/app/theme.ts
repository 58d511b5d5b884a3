import { createTheme, type CSSVariablesResolver } from '@mantine/core'
import type { Language } from './language'

const FONT = '"Noto Sans JP Variable", system-ui, sans-serif'

export function themeIn(language: Language) {
  const closeButtonProps = { 'aria-label': { en: 'Close', ja: '閉じる' }[language] }
  return createTheme({
    fontFamily: FONT,
    headings: { fontFamily: FONT, fontWeight: '600' },
    primaryColor: 'indigo',
    primaryShade: { light: 8, dark: 8 },
    defaultRadius: 'md',
    cursorType: 'pointer',
    respectReducedMotion: true,
    components: {
      Modal: { defaultProps: { closeButtonProps, transitionProps: { duration: 0 } } },
      Drawer: { defaultProps: { closeButtonProps, position: 'right', size: 'xl' } },
      Badge: { defaultProps: { variant: 'light', tt: 'none', fw: 500 } },
      NumberInput: { defaultProps: { hideControls: true } },
      Select: { defaultProps: { allowDeselect: false } },
      Tabs: { defaultProps: { keepMounted: false } },
    },
  })
}

/** Mantine's own faint text falls short of WCAG AA contrast. */
export const readableColors: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--mantine-color-dimmed': '#5c646c',
    '--mantine-color-placeholder': '#6b737b',
    '--mantine-color-error': '#c92a2a',
    '--mantine-color-indigo-light-color': '#2b3fa3',
    '--mantine-color-teal-light-color': '#05603f',
    '--mantine-color-green-light-color': '#1b6329',
    '--mantine-color-yellow-light-color': '#7a4b00',
    '--mantine-color-orange-light-color': '#9a3508',
    '--mantine-color-red-light-color': '#a61e1e',
  },
  dark: {
    '--mantine-color-dimmed': '#a9adb3',
    '--mantine-color-placeholder': '#9a9ea4',
    '--mantine-color-error': '#ff8787',
    '--mantine-color-anchor': '#91a7ff',
  },
})
