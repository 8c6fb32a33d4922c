name: build
on: [push, pull_request]
permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, macos-14, windows-2022]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 17, cache: maven}

      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - name: Test, build, install and try the .deb
        if: runner.os == 'Linux'
        run: |
          .ci/run
          sudo apt-get install -y ./installer/target/varve_*.deb
          installer/try varve

      - name: Test, build, mount and try the .dmg
        if: runner.os == 'macOS'
        run: |
          mvn -B verify
          installer/build
          hdiutil attach installer/target/*.dmg -mountpoint /Volumes/Varve
          installer/try /Volumes/Varve/Varve.app/Contents/bin/varve

      # The tests' fixtures write through Hadoop, which needs winutils there. Varve itself does not.
      - name: Try the checkout, then build, install and try the .msi
        if: runner.os == 'Windows'
        run: |
          installer/try ./varve.cmd
          installer/build
          powershell -Command "Start-Process msiexec -Wait -ArgumentList '/qn', '/i', (Resolve-Path installer/target/*.msi)"
          installer/try "$LOCALAPPDATA/Varve/bin/varve.cmd"

      - uses: actions/upload-artifact@v4
        with:
          name: varve-${{ runner.os }}
          path: installer/target/*
