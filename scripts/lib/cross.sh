# shellcheck shell=bash disable=SC2154 # cache_dir is from setup.sh.
# Builds of the game for other systems, which Wine and qemu run. Source setup.sh first.

# A copy of the toolchain, by hard links, with the standard library's source. It prints its folder.
toolchain_with_source() {
  local version sysroot
  version=$(rustc --version | cut -d ' ' -f 2) sysroot=$(rustc --print sysroot)
  local source="$cache_dir/rust-src-$version" copy="$cache_dir/rust-$version"
  [ -d "$source/lib/rustlib/src" ] || add_from_conda "$source" "rust-src=$version" --no-deps || return
  if [ ! -e "$copy/lib/rustlib/src" ]; then
    mkdir -p "$copy"
    cp -alf "$sysroot"/{bin,lib} "$copy" 2>/dev/null || cp -an "$sysroot"/{bin,lib} "$copy" || return
    ln -s "$source/lib/rustlib/src" "$copy/lib/rustlib/src"
  fi
  echo "$copy"
}

# build_for TARGET: the game in target/foreign/TARGET/debug, optimised only as far as tests need.
# Where rustup cannot add the target, the standard library is built too.
build_for() (
  local target=$1 toolchain object flags=()
  if ! has_own_target "$target" && ! rustup target add "$target" 2>/dev/null; then
    toolchain=$(toolchain_with_source)
    export PATH="$toolchain/bin:$PATH" RUSTC_BOOTSTRAP=1
    flags=(-Zbuild-std)
    local rustlib="$toolchain/lib/rustlib"
    if [[ $target == *-windows-gnu && ! -e $rustlib/$target/lib/rsend.o ]]; then
      mkdir -p "$rustlib/$target/lib"
      for object in rsbegin rsend; do
        rustc --target "$target" --emit=obj -o "$rustlib/$target/lib/$object.o" \
          "$rustlib/src/rust/library/rtstartup/$object.rs"
      done
    fi
  fi
  # Every clone shares the build, and cargo must not take another one's code for this one's.
  local build="$cache_dir/foreign"
  mkdir -p "$build"
  export CARGO_TARGET_DIR=target/foreign CARGO_BUILD_BUILD_DIR=$build
  [ "$(cat "$build/$target.clone" 2>/dev/null)" = "$PWD" ] || cargo clean --quiet --package boo --target "$target"
  echo "$PWD" >"$build/$target.clone"
  cargo build --locked --no-default-features --bin boo --target "$target" "${flags[@]}" \
    --config profile.dev.opt-level=1 --config profile.dev.package.fearless_simd.opt-level=1
)

build_for_windows() {
  install_packages gcc-mingw-w64-x86-64-win32
  build_for x86_64-pc-windows-gnu
}

arm_libraries="$cache_dir/arm64/usr/lib/aarch64-linux-gnu"

# They are unpacked into the cache, with lists of their own, so that the system gains no architecture.
install_arm_libraries() (
  [ ! -e "$arm_libraries/libudev.so.1" ] || return 0
  echo "Unpacking from apt: arm64's libasound2 and libudev1" >&2
  mkdir -p "$cache_dir/arm64/lists/partial"
  cd "$cache_dir/arm64" || exit
  local package apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::Cache="$PWD"
    -o Dir::State::Lists="$PWD/lists" -o Dir::State::Status=/dev/null -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update
  "${apt[@]}" download libasound2 libudev1
  for package in ./*.deb; do
    dpkg-deb --extract "$package" . && rm "$package"
  done
  rm -r lists
)

build_for_arm() {
  install_packages qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
  install_arm_libraries
  CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUSTFLAGS="-L $arm_libraries" \
    build_for aarch64-unknown-linux-gnu
}
