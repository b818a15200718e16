# shellcheck shell=bash
# The other platforms that Linux can stand in for: a function for each, which installs what it needs
# and tests it. Source setup.sh first.

source scripts/lib/cross.sh

# shellcheck disable=SC2034
PLATFORMS=(windows wayland webkit firefox vulkan sound arm)

# Those in tests/e2e/platforms, which a plain `cargo test` ignores.
platform_tests() {
  cargo test --locked --test e2e -- --ignored --test-threads 1 "platforms::$1::" "${@:2}"
}

install_wine() {
  install_packages wine wine64 libgl1 gcc-mingw-w64-x86-64-win32
  export WINEPREFIX="$cache_dir/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  local system="$WINEPREFIX/drive_c/windows/system32"
  [ -e "$system/kernel32.dll" ] || DISPLAY='' wineboot --init 2>/dev/null
  [ -e "$system/bcryptprimitives.dll" ] ||
    x86_64-w64-mingw32-gcc -shared -o "$system/bcryptprimitives.dll" tools/wine/bcryptprimitives.c -ladvapi32
}

# Direct3D 12 takes Wine 10. Where the system's is older, Debian 13's goes first on the PATH.
install_wine_10() {
  (($(wine --version | grep -Eom1 '[0-9]+' | head -1) < 10)) || return 0
  ((EUID == 0)) || fail "DX12 needs Wine 10, or root to run Debian 13's in a chroot."
  local root="$cache_dir/debian-13" program
  if [ ! -d "$root/entrances" ]; then
    install_packages debootstrap
    echo "Installing Debian 13 with Wine 10, in $root" >&2
    if [ ! -e "$root/etc/debian_version" ] || [ -d "$root/debootstrap" ]; then
      debootstrap --variant=minbase trixie "$root" >/dev/null
    fi
    DEBIAN_FRONTEND=noninteractive chroot "$root" \
      apt-get install -y -qq --no-install-recommends wine wine64 mesa-vulkan-drivers libvulkan1 >/dev/null
    mkdir "$root/entrances"
  fi
  for program in wine wineserver; do
    cp tools/wine/in-debian-13 "$root/entrances/$program"
  done
  # shellcheck disable=SC2031 # The cross builds mean to keep their PATH to themselves.
  PATH="$root/entrances:$PATH"
}

# Microsoft ships DXC in its ONNX runtime.
install_dxc() (
  [ ! -e "$cache_dir/dxc/dxil.dll" ] || return 0
  command -v npm >/dev/null || install_packages nodejs npm
  echo "Unpacking from npm: DXC, of onnxruntime-node" >&2
  mkdir -p "$cache_dir/dxc"
  cd "$cache_dir/dxc" || exit
  local archive
  archive=$(npm pack --silent onnxruntime-node@1.23.2)
  tar -xzf "$archive" --strip-components 5 package/bin/napi-v6/win32/x64/{dxcompiler,dxil}.dll
  rm "$archive"
)

# compile_shaders COMPILER MODEL
compile_shaders() {
  local compiler
  compiler=$(realpath "$1")
  echo "Compiling the shaders with ${compiler##*/}"
  (cd target/hlsl && DISPLAY='' wine compile-hlsl.exe "Z:${compiler//\//\\}" [a-z]s_"$2".*)
}

# BOO_FXC is the path of Microsoft's d3dcompiler_47.dll, as in System32 on Windows.
test_windows() {
  [ -z "${BOO_FXC:-}" ] || [ -f "$BOO_FXC" ] || fail "BOO_FXC names no file: $BOO_FXC"
  install_wine
  install_dxc
  build_for_windows
  export BOO_EXE="$PWD/target/foreign/x86_64-pc-windows-gnu/debug/boo.exe"
  platform_tests windows --skip dx12

  rm -rf target/hlsl && mkdir -p target/hlsl
  BOO_HLSL="$PWD/target/hlsl" cargo test --locked --lib -- --ignored write_every_shader
  x86_64-w64-mingw32-gcc -Wall -Werror -o target/hlsl/compile-hlsl.exe tools/wine/compile-hlsl.c
  compile_shaders "$cache_dir/dxc/dxcompiler.dll" 6_0
  if [ -z "${BOO_FXC:-}" ]; then
    echo "DX12 and FXC were not run. Set BOO_FXC to the path of Microsoft's d3dcompiler_47.dll."
    return
  fi
  compile_shaders "$BOO_FXC" 5_1
  install_wine_10
  BOO_FXC=$(realpath "$BOO_FXC") platform_tests windows::dx12
}

test_wayland() {
  install_packages sway xwayland x11-xserver-utils zenity
  platform_tests wayland
}

# browser_tests ENGINE
browser_tests() {
  install_node_modules
  cargo build --locked # The page is compared with the native game.
  scripts/build-web dev
  (cd web && BOO_ENGINE=$1 BOO_SITE=$PWD/../target/test-site node --test-reporter=spec tests/engines.js)
}

test_webkit() {
  install_packages webkit2gtk-driver
  browser_tests webkit
}

test_firefox() {
  install_packages firefox-esr
  install_from_conda geckodriver
  browser_tests firefox
}

# Debian 12's layers report a hazard that later ones know to be none.
test_vulkan() {
  local layers="$cache_dir/vulkan-validation"
  [ -e "$layers/lib/libVkLayer_khronos_validation.so" ] ||
    add_from_conda "$layers" 'vulkan-validation-layers>=1.4.309'
  BOO_VULKAN_LAYERS=$layers platform_tests vulkan
}

test_sound() {
  install_packages pulseaudio pulseaudio-utils libasound2-plugins
  platform_tests sound
}

test_arm() {
  build_for_arm
  BOO_ARM="$PWD/target/foreign/aarch64-unknown-linux-gnu/debug/boo" BOO_ARM_LIBRARIES=$arm_libraries \
    platform_tests arm
}
