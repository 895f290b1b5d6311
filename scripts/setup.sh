# Sourced by ./run, ./check, ./python and the CI scripts. All that it prints goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=$root/.deps/build
cache=${XDG_CACHE_HOME:-$HOME/.cache}/diorama

# A precompiled header holds absolute paths, so results are shared only between builds at one path.
export CCACHE_DIR=$cache/ccache CCACHE_COMPILERCHECK=content CCACHE_DEPEND=1
export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime

# keep_licences FOLDER: copies each package's licence from the package cache, which may be emptied
# before an installation needs them.
keep_licences() {
  local record source
  mkdir -p "$1/licences"
  for record in "$1"/conda-meta/*.json; do
    source=$(sed -n 's/.*"extracted_package_dir": "\(.*\)".*/\1/p' "$record")/info/licenses
    [[ ! -d $source ]] || cp -rT "$source" "$1/licences/$(basename "$record" .json)"
  done
}

# install_environment FILE FOLDER: makes FOLDER hold what FILE lists, unless it already does.
install_environment() {
  local file=$1 folder=$2 manager
  # An environment holds its own absolute path, so a moved checkout needs a new one.
  local wanted="$folder $(cksum <"$file")"
  [[ -f $folder/.installed && $(<"$folder/.installed") == "$wanted" ]] && return
  if ! manager=$(command -v micromamba || command -v mamba || command -v conda); then
    echo "Diorama installs its compiler and libraries with micromamba, mamba or conda, and none" \
      "is on the PATH. See https://mamba.readthedocs.io for how to install micromamba." >&2
    exit 1
  fi
  echo "Installing ${file#"$root"/} into ${folder#"$root"/} ..." >&2
  rm -rf "$folder"
  "$manager" env create --yes --quiet --prefix "$folder" --file "$file" </dev/null >&2
  keep_licences "$folder"
  echo "$wanted" >"$folder/.installed"
}

# install_debian: unpacks the libraries that conda-forge lacks, without root. Where there is no apt,
# CMake fetches their sources instead.
install_debian() {
  local folder=$root/.deps/debian packages=(libstb-dev librecast-dev librecast1) package
  [[ -d $folder/licences && -f $folder/.installed &&
    $(<"$folder/.installed") == "${packages[*]}" ]] && return
  command -v apt-get >/dev/null || return 0
  rm -rf "$folder"
  mkdir -p "$folder"/{apt/partial,include,lib,licences}
  (
    cd "$folder/apt"
    apt=(apt-get -qq -o "Dir::State::Lists=$PWD" -o "Dir::Cache=$PWD" -o Debug::NoLocking=1
      -o APT::Sandbox::User=root)
    "${apt[@]}" update && "${apt[@]}" download "${packages[@]}" || exit
    for package in *.deb; do dpkg -x "$package" .; done
    # Only these, so that nothing else of Debian's comes before the environment's own.
    cp -a usr/include/{stb,recastnavigation} ../include
    cp -a usr/lib/*/lib{Recast,Detour}.so* ../lib
    cp usr/share/doc/libstb-dev/copyright ../licences/stb.txt
    cp usr/share/doc/librecast1/copyright ../licences/recast.txt
  ) </dev/null >&2 && echo "${packages[*]}" >"$folder/.installed" || true
  rm -rf "$folder/apt"
}

# install_all: the compiler and every library.
install_all() {
  install_environment "$root/environment.yml" "$tools"
  install_debian
}

# build TARGET: installs and configures when needed, then builds.
build() {
  install_all
  if [[ ! $root/build/build.ninja -nt $tools/.installed ]]; then
    "$tools/bin/cmake" -S "$root" --preset default --fresh --log-level=WARNING </dev/null >&2
  fi
  "$tools/bin/ninja" -C "$root/build" -j "$(nproc)" "$1" </dev/null |
    sed -uE '/^ninja: (Entering|no work)|Re-checking globbed/d' >&2
}

# build_python: the extension, with the package beside it in build/python/site.
build_python() {
  build diorama_program
  install_environment "$root/python.yml" "$root/.deps/python"
  local folder=$root/build/python
  if [[ ! $folder/build.ninja -nt $root/.deps/python/.installed ]]; then
    "$tools/bin/cmake" -S "$root/src/python" -B "$folder" -G Ninja --fresh --log-level=WARNING \
      -DCMAKE_BUILD_TYPE=Release -DCMAKE_COMPILE_WARNING_AS_ERROR=ON \
      "-DCMAKE_MAKE_PROGRAM=$tools/bin/ninja" "-DCMAKE_CXX_COMPILER_LAUNCHER=$tools/bin/ccache" \
      "-DPython_EXECUTABLE=$root/.deps/python/bin/python" </dev/null >&2
  fi
  "$tools/bin/ninja" -C "$folder" --quiet </dev/null >&2
}

# configure_sanitized [CMAKE_ARGUMENTS...]: the same build by clang, with sanitizers, in build/sanitize.
configure_sanitized() {
  install_all
  install_environment "$root/.ci/lint.yml" "$root/.deps/lint"
  "$tools/bin/cmake" -S "$root" --preset sanitize --log-level=WARNING "$@" </dev/null >&2
}

# build_sanitized TARGET
build_sanitized() {
  configure_sanitized
  "$tools/bin/ninja" -C "$root/build/sanitize" -j "$(nproc)" --quiet "$1" </dev/null >&2
}
