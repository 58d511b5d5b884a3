import { watchFile } from 'node:fs'
import { app, Menu, type MenuItemConstructorOptions, nativeTheme, shell } from 'electron'
import type { MenuCommand } from '../../../preload/bridge'
import { preferencesFile, readPreferences } from '../../core/preferences'
import { packageFile } from '../../formats/package-files'
import { openWindow, sendCommand, showProject } from './windows'
import { editItems, inLanguage } from './messages'

function command(name: MenuCommand, label: string, accelerator?: string): MenuItemConstructorOptions {
  return { label, accelerator, click: () => sendCommand(name) }
}

function template(): MenuItemConstructorOptions[] {
  const t = inLanguage()
  const isMac = process.platform === 'darwin'
  const separator = { type: 'separator' } as const
  const recent = readPreferences().recent.map((path) => ({
    // A single & marks a menu's access key.
    label: path.replaceAll('&', '&&'),
    click: () => showProject(path),
  }))
  const file: MenuItemConstructorOptions[] = [
    command('new', t('New Project…', '新規プロジェクト…'), 'CmdOrCtrl+N'),
    command('open', t('Open Project…', 'プロジェクトを開く…'), 'CmdOrCtrl+O'),
    { label: t('Open Recent', '最近のプロジェクト'), enabled: recent.length > 0, submenu: recent },
    command('save-copy', t('Save a Copy…', 'コピーを保存…'), 'CmdOrCtrl+Shift+S'),
    command('new-window', t('Open in a New Window', '新しいウィンドウで開く')),
    command('close', t('Close Project', 'プロジェクトを閉じる')),
    separator,
    command('preferences', t('Preferences…', '設定…'), 'CmdOrCtrl+,'),
    separator,
    { label: t('New Window', '新規ウィンドウ'), accelerator: 'CmdOrCtrl+Shift+N', click: () => openWindow() },
    { role: 'close', label: t('Close Window', 'ウィンドウを閉じる') },
    { role: 'quit', label: t('Quit', '終了'), visible: !isMac },
  ]
  const view: MenuItemConstructorOptions[] = [
    command('palette', t('Find a Command…', 'コマンドを検索…')),
    separator,
    { role: 'zoomIn', label: t('Zoom In', '拡大') },
    { role: 'zoomOut', label: t('Zoom Out', '縮小') },
    { role: 'resetZoom', label: t('Actual Size', '実際のサイズ') },
    { role: 'togglefullscreen', label: t('Full Screen', '全画面表示') },
    { role: 'reload', label: t('Reload', '再読み込み') },
  ]
  const help: MenuItemConstructorOptions[] = [
    { label: t('Licences', 'ライセンス'), click: () => void shell.openPath(packageFile('out/NOTICES.txt')) },
    { role: 'about', label: t(`About ${app.name}`, `${app.name} について`) },
  ]
  return [
    ...(isMac ? [{ role: 'appMenu' } as const] : []),
    { label: t('File', 'ファイル'), submenu: file },
    { label: t('Edit', '編集'), submenu: editItems(t) },
    { label: t('View', '表示'), submenu: view },
    ...(isMac ? [{ role: 'windowMenu', label: t('Window', 'ウィンドウ') } as const] : []),
    { role: 'help', label: t('Help', 'ヘルプ'), submenu: help },
  ]
}

/** Shows the menu, and keeps it and the windows' frames in step with the preferences. */
export function showMenu(): void {
  // On Linux the About panel shows only what it is given, and on Windows a checkout would show Electron's version.
  app.setAboutPanelOptions({
    applicationName: app.name,
    applicationVersion: app.getVersion(),
    iconPath: packageFile('resources/icon.png'),
  })
  const apply = () => {
    const { theme } = readPreferences()
    nativeTheme.themeSource = theme === 'auto' ? 'system' : theme
    Menu.setApplicationMenu(Menu.buildFromTemplate(template()))
  }
  apply()
  // The file is replaced, not written to, which `watch` would lose track of.
  watchFile(preferencesFile(), { persistent: false, interval: 500 }, apply)
}
