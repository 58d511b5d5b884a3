appId: app.mekiki.workbench
directories:
  buildResources: resources
icon: resources/icon.png
files:
  - out/**
  - resources/**
  - '!out/types'
  # Electron has Node-API 10, so better-sqlite3's own prebuilds serve.
  - '!node_modules/better-sqlite3-node20'
  - '!node_modules/better-sqlite3/{deps,src}'
npmRebuild: false
# Threads, child processes and native modules read plain files, as they do in an install from npm.
asarUnpack:
  - package.json
  - out/**
  - resources/**
  - node_modules/**
electronFuses:
  runAsNode: true # Jobs run under child_process.fork.
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true
fileAssociations:
  - ext: mekiki
    name: Mekiki project
    description: Mekiki project
    mimeType: application/x-mekiki
    role: Editor
publish: null
win:
  target: nsis
nsis:
  oneClick: false
  perMachine: true # File types are registered only by an install for all users.
  allowToChangeInstallationDirectory: true
mac:
  target: dmg
  category: public.app-category.education
linux:
  target: [deb, AppImage]
  category: Science
  icon: resources/icon.svg # Icon themes have no size as large as the PNG.
  executableName: mekiki-desktop # `mekiki` is the command line's name.
  maintainer: The Mekiki maintainers
toolsets:
  # The default runtime needs libfuse2, which Ubuntu no longer installs, and always turns the sandbox off.
  appimage: 1.0.3
extraMetadata:
  desktopName: mekiki-desktop.desktop
  # A deb cannot be built without a home page. Mekiki has none, so this is a reserved name that leads nowhere.
  homepage: https://mekiki.invalid/
