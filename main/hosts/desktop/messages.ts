import { app, type MenuItemConstructorOptions } from 'electron'
import { preferredLanguage } from '../../core/preferences'

/** Picks the words for the language of the interface. */
export function inLanguage(): (en: string, ja: string) => string {
  const isJapanese = preferredLanguage(app.getLocale()) === 'ja'
  return (en, ja) => (isJapanese ? ja : en)
}

export function editItems(t = inLanguage()): MenuItemConstructorOptions[] {
  return [
    { role: 'undo', label: t('Undo', '元に戻す') },
    { role: 'redo', label: t('Redo', 'やり直す') },
    { type: 'separator' },
    { role: 'cut', label: t('Cut', '切り取り') },
    { role: 'copy', label: t('Copy', 'コピー') },
    { role: 'paste', label: t('Paste', '貼り付け') },
    { role: 'selectAll', label: t('Select All', 'すべて選択') },
  ]
}
