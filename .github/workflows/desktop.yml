name: Desktop app

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            app: /opt/Mekiki/mekiki-desktop
            display: xvfb-run
          - os: windows-latest
            app: dist/win-unpacked/Mekiki.exe
          - os: macos-latest
            app: dist/mac-arm64/Mekiki.app/Contents/MacOS/Mekiki
    runs-on: ${{ matrix.os }}
    env:
      MEKIKI_REQUIRE_ELECTRON: '1'
      CSC_IDENTITY_AUTO_DISCOVERY: 'false'
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npm run dist
      - name: Install the deb, whose AppArmor profile allows the sandbox
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y ./dist/*.deb
      - name: Run the packaged app, with its fuses and archive
        run: ${{ matrix.display }} npx playwright test electron
        env:
          MEKIKI_PACKAGED_APP: ${{ matrix.app }}
      - name: Allow the sandbox in a checkout
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Run the app from the checkout
        run: ${{ matrix.display }} npx playwright test electron
      - uses: actions/upload-artifact@v4
        with:
          name: mekiki-${{ runner.os }}
          path: |
            dist/*.exe
            dist/*.dmg
            dist/*.deb
            dist/*.AppImage
