name: Installers

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  windows:
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: astral-sh/setup-uv@v6
      - run: choco install --yes --no-progress nsis vlc
      - run: PATH="$PATH:/c/Program Files (x86)/NSIS" packaging/build-windows "/c/Program Files/VideoLAN/VLC"
      - name: Install, use and remove
        shell: pwsh
        run: |
          Start-Process (Get-Item dist/*-setup.exe).FullName /S -Wait
          $folder = "$env:LOCALAPPDATA/Programs/AD Studio"
          & "$folder/python.exe" -I packaging/smoke.py
          if ($LASTEXITCODE) { exit 1 }
          Start-Process "$folder/uninstall.exe" /S -Wait
          if (Test-Path "$folder/pythonw.exe") { exit 1 }
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: dist/*.exe

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: astral-sh/setup-uv@v6
      - run: packaging/build-macos
      - name: Use it from the disk image
        run: |
          hdiutil attach -quiet -mountpoint "$RUNNER_TEMP/disk" dist/*.dmg
          "$RUNNER_TEMP/disk/AD Studio.app/Contents/Resources/bin/python" -I -B packaging/smoke.py
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: dist/*.dmg
