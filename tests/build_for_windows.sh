#!/usr/bin/env bash
# Cross-builds the programs with MinGW-w64 into the folder $1. freeglut and GLEW are built from the
# distribution's source packages, as static libraries, so each .exe stands alone.
set -euo pipefail
course=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "$1"
cd "$1"
prefix=$PWD/prefix
target=x86_64-w64-mingw32
jobs=$(nproc)
cross=(--log-level=WARNING -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_BUILD_TYPE=Release
  -DCMAKE_C_COMPILER="$target-gcc-posix" -DCMAKE_CXX_COMPILER="$target-g++-posix"
  -DCMAKE_RC_COMPILER="$target-windres" -DCMAKE_INSTALL_PREFIX="$prefix")

# A private copy of apt's source lists, with source packages on, leaves the system's untouched.
fetch_sources() {
  mkdir -p apt/parts apt/lists/partial
  cp /etc/apt/sources.list /etc/apt/sources.list.d/{debian,ubuntu}.sources apt/parts 2>/dev/null || true
  sed -i 's/^deb /deb-src /; s/^Types: .*/Types: deb-src/' apt/parts/*
  local private=(-qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$PWD/apt/parts"
    -o Dir::State::Lists="$PWD/apt/lists" -o Dir::Cache="$PWD/apt")
  apt-get "${private[@]}" update
  apt-get "${private[@]}" source freeglut glew
}

if [ ! -f "$prefix/lib/libglew32.a" ]; then
  fetch_sources
  cmake -S freeglut-*/ -B freeglut "${cross[@]}" -DFREEGLUT_BUILD_SHARED_LIBS=OFF \
    -DFREEGLUT_BUILD_DEMOS=OFF -DFREEGLUT_REPLACE_GLUT=ON
  cmake --build freeglut -j "$jobs" --target install
  cp -r glew-*/include/GL /usr/include/glm /usr/include/stb "$prefix/include"
  $target-gcc-posix -O1 -DGLEW_STATIC -DGLEW_NO_GLU -I"$prefix/include" -c glew-*/src/glew.c
  $target-ar rcs "$prefix/lib/libglew32.a" glew.o
fi

cmake -S "$course" -B . "${cross[@]}" -DWERROR=ON -DBUILD_TESTING=ON \
  -DCMAKE_PROJECT_INCLUDE="$course/tests/drivers/windows.cmake" \
  -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY \
  -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DGLEW_USE_STATIC_LIBS=ON \
  -DGLEW_STATIC_LIBRARY_RELEASE="$prefix/lib/libglew32.a" \
  -DGLUT_glut_LIBRARY_RELEASE="$(echo "$prefix"/lib/lib*glut*.a)" \
  -DCMAKE_CXX_FLAGS="-DFREEGLUT_STATIC -DGLEW_STATIC" -DCMAKE_EXE_LINKER_FLAGS=-static \
  -DCMAKE_CXX_STANDARD_LIBRARIES="-lopengl32 -lwinmm -lgdi32"
cmake --build . -j "$jobs"
