# shellcheck shell=bash
# Installing what the scripts need. Each function does nothing if its tools are already there.

cache_dir="${XDG_CACHE_HOME:-$HOME/.cache}/boo"

fail() {
  echo "$*" >&2
  exit 1
}

# Debian and Ubuntu only. Elsewhere it names the packages, and the tests say what they miss.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "Make sure that you have your system's equivalents of: $*" >&2
    return
  fi
  local package missing=() sudo=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing with apt: ${missing[*]}" >&2
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# web/package.json keeps to a Playwright that runs on Debian 12's Node.js 18.
install_node_modules() {
  command -v npm >/dev/null || install_packages nodejs npm
  if [ ! web/node_modules/.package-lock.json -nt web/package-lock.json ]; then
    echo "Installing with npm: the packages of web/package.json" >&2
    (cd web && npm ci --no-audit --no-fund)
  fi
}

# add_from_conda FOLDER PACKAGE...
add_from_conda() {
  local folder=$1 action=create
  shift
  command -v micromamba >/dev/null || fail "These are missing: $*. Install them, or micromamba, which can fetch them."
  echo "Installing from conda-forge: $*" >&2
  [ ! -d "$folder/conda-meta" ] || action=install
  # With -q it keeps even its errors to itself.
  micromamba "$action" -y -p "$folder" -c conda-forge "$@" >/dev/null
}

# install_from_conda PROGRAM: one whose package has its name.
install_from_conda() {
  PATH="$PATH:$cache_dir/$1/bin"
  command -v "$1" >/dev/null || add_from_conda "$cache_dir/$1" "$1"
}

install_python_tools() {
  local tools="$cache_dir/python-tools"
  PATH="$tools/bin:$PATH"
  cmp -s <(cat tools/*/requirements.txt .ci/requirements.txt) "$tools/installed" && return
  echo "Installing with pip: the packages of tools/art/requirements.txt and .ci/requirements.txt" >&2
  python3 -m venv "$tools" || { install_packages python3-venv && python3 -m venv "$tools"; }
  "$tools/bin/pip" install --quiet -r tools/art/requirements.txt -r .ci/requirements.txt
  cat tools/*/requirements.txt .ci/requirements.txt >"$tools/installed"
}

install_graphics() {
  install_packages libasound2 libudev1 libvulkan1 mesa-vulkan-drivers libegl1 libgl1-mesa-dri
}

# Unpacked into the cache, since installing the package would start a service on port 80.
install_nginx() {
  PATH="$PATH:/usr/sbin:$cache_dir/nginx/usr/sbin" command -v nginx >/dev/null && return
  command -v dpkg-deb >/dev/null || { install_packages nginx && return; }
  echo "Unpacking from apt: nginx" >&2
  mkdir -p "$cache_dir/nginx"
  (
    cd "$cache_dir/nginx" || exit
    # Older systems have the program in the second package.
    local package packages=(nginx nginx-light) sudo=()
    ((EUID == 0)) || sudo=(sudo)
    apt-get download -qq "${packages[@]}" 2>/dev/null ||
      { "${sudo[@]}" apt-get update -qq && apt-get download -qq "${packages[@]}"; }
    for package in ./*.deb; do
      dpkg-deb --extract "$package" . && rm "$package"
    done
  )
}

install_desktop() {
  install_packages xvfb xdotool xclip openbox imagemagick x11-xkb-utils procps tiled socat openssl ca-certificates \
    libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6 sqlite3
  install_nginx
}

install_browser() {
  [ -n "${CHROMIUM:-}" ] || install_packages chromium
  install_node_modules
}

cross_toolchain="$cache_dir/cross-toolchain"

has_own_target() {
  [ -d "$(rustc --print target-libdir --target "$1")" ]
}

# rustup adds the targets where it can. Failing that, conda-forge has a whole second toolchain.
install_targets() {
  local target packages=() version=1.96.0
  for target in "$@"; do
    has_own_target "$target" || [ -d "$cross_toolchain/lib/rustlib/$target" ] && continue
    echo "Installing Rust's $target target" >&2
    rustup target add "$target" 2>/dev/null || packages+=("rust-std-$target=$version")
  done
  ((${#packages[@]})) || return 0
  command -v micromamba >/dev/null || fail "A Rust target is missing. Install rustup and run: rustup target add $*"
  add_from_conda "$cross_toolchain" "rust=$version" "${packages[@]}"
}

# cargo_in FOLDER ARGS...: cargo in target/FOLDER, where it need not wait for another one's lock.
cargo_in() {
  CARGO_TARGET_DIR="target/$1" CARGO_BUILD_BUILD_DIR="${CARGO_BUILD_BUILD_DIR:-target}/$1" cargo "${@:2}"
}

# cross_cargo TARGET ARGS...: cargo for another platform, building in target/cross.
cross_cargo() {
  local target=$1 path=$PATH
  install_targets "$target"
  has_own_target "$target" || path="$cross_toolchain/bin:$PATH"
  PATH=$path cargo_in cross "$2" --locked --no-default-features --target "$target" "${@:3}"
}

# in_spare_time COMMAND...: starts it on whatever the tests leave of the processor.
in_spare_time() {
  spare_log=$(mktemp)
  set -m # A process group of its own, so that all of it can be stopped.
  nice -n 10 "$@" >"$spare_log" 2>&1 </dev/null &
  set +m
  spare_job=$!
  trap 'kill -- "-$spare_job" 2>/dev/null || true; rm -f "$spare_log"' EXIT
}

# Waits for that command, and shows its output only if it failed.
finish_spare_work() {
  wait "$spare_job" || { cat "$spare_log" >&2 && return 1; }
}
