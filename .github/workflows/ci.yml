name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 40
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git make ca-certificates
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: book
          path: build/book
          if-no-files-found: error
          include-hidden-files: true

  # These two build by the course's own recipes. Neither has ever been run.
  macos:
    runs-on: macos-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: nothings/stb
          path: stb
      - run: brew install cmake glew glm assimp
      - run: cmake -S . -B build -DSTB_INCLUDE_DIR="$PWD/stb"
      - run: cmake --build build --config Release --parallel 3
      - run: cmake --install build --prefix shadows
      - run: shadows/bin/10_robust_volumes --help

  msvc:
    runs-on: windows-latest
    timeout-minutes: 60  # vcpkg compiles the libraries.
    steps:
      - uses: actions/checkout@v4
      - run: cmake -S . -B build --toolchain "$env:VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
      - run: cmake --build build --config Release --parallel
      - run: cmake --install build --prefix "$PWD/shadows"
      - run: shadows/bin/10_robust_volumes.exe --help
