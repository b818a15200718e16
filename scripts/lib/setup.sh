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
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >/dev/null
}

# web/package.json keeps to a Playwright that runs on Debian 12's Node.js 18.
install_node_modules() {
  command -v npm >/dev/null || install_packages nodejs npm
  if [ ! web/node_modules/.package-lock.json -nt web/package-lock.json ]; then
    (cd web && npm ci --no-audit --no-fund)
  fi
}

install_actionlint() {
  PATH="$PATH:$cache_dir/actionlint/bin"
  command -v actionlint >/dev/null && return
  command -v micromamba >/dev/null || fail "actionlint is missing. Install it, or micromamba, which can fetch it."
  micromamba create -y -q -p "$cache_dir/actionlint" -c conda-forge actionlint
}

# cross_cargo TARGET ARGS...: cargo for another platform, building in target/cross.
# rustup adds the target where it can. Failing that, conda-forge has a whole second toolchain.
cross_cargo() {
  local target=$1 path=$PATH
  shift
  if [ ! -d "$(rustc --print target-libdir --target "$target")" ]; then
    local toolchain="$cache_dir/cross-toolchain" version=1.96.0 action=create
    if [ -d "$toolchain/lib/rustlib/$target" ]; then
      path="$toolchain/bin:$PATH"
    elif ! rustup target add "$target" 2>/dev/null; then
      command -v micromamba >/dev/null ||
        fail "Rust's $target target is missing. Install rustup and run: rustup target add $target"
      [ ! -d "$toolchain" ] || action=install
      micromamba "$action" -y -q -p "$toolchain" -c conda-forge "rust=$version" "rust-std-$target=$version"
      path="$toolchain/bin:$PATH"
    fi
  fi
  PATH=$path CARGO_TARGET_DIR=target/cross cargo "$1" --locked --no-default-features --target "$target" "${@:2}"
}
