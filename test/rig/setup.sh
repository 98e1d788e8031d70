#!/usr/bin/env bash
# Provides every program that the tests drive, on Debian or Ubuntu. Safe to repeat, and quick when nothing is missing.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
rig=${XDG_CACHE_HOME:-$HOME/.cache}/toastbell-rig
mkdir -p "$rig"
exec 9>"$rig/lock"
flock 9

system_packages() {
  local wanted=(wine wine64 wixl msitools xvfb xauth tmux gcc-mingw-w64-x86-64-win32 curl iproute2 dunst dbus
    openssh-server openssh-client openssl xdotool xterm openbox
    imagemagick xcompmgr fonts-open-sans fonts-noto-cjk fonts-noto-color-emoji)
  # Ubuntu's chromium package is only a pointer to a snap, so any Chromium on the PATH will do.
  command -v chromium >/dev/null || wanted+=(chromium)
  local missing=() sudo=()
  for name in "${wanted[@]}"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed ]] || missing+=("$name")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  echo "Installing ${missing[*]}"
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

# provide NAME RECIPE COMMAND…: runs the command in an empty folder, unless that folder was finished from this recipe.
provide() {
  local folder=$rig/$1 recipe=$2
  [[ $(cat "$folder/.ready" 2>/dev/null) == "$recipe" ]] && return
  echo "Setting up $folder"
  rm -rf "$folder"
  "${@:3}" "$folder" 9>&-
  echo "$recipe" >"$folder/.ready"
}

conda() {
  if ! command -v micromamba >/dev/null; then
    echo 'micromamba is not on the PATH. It fetches node.exe, pwsh.exe and actionlint from conda-forge.' >&2
    echo 'Install it, then run "npm run rig" again.' >&2
    exit 1
  fi
  micromamba create --quiet --yes --channel conda-forge "${@:1:$#-1}" --prefix "${!#}"
}

# One copy serves both systems: Gemini CLI is plain JavaScript but for its pseudo-terminal addon.
gemini_cli() {
  local install=(npm install --prefix "$2" --ignore-scripts --no-audit --no-fund --loglevel=error)
  mkdir "$2"
  "${install[@]}" "@google/gemini-cli@$1"
  local pty
  pty=$(node -p "require(process.argv[1]).version" "$2/node_modules/@lydell/node-pty/package.json")
  "${install[@]}" --force "@lydell/node-pty-win32-x64@$pty"
}

toast_recorder() {
  mkdir "$1"
  x86_64-w64-mingw32-gcc -shared -o "$1/toast-recorder.dll" "$here/toast-recorder.c" -lruntimeobject
}

windows_powershell() {
  mkdir "$1"
  x86_64-w64-mingw32-gcc -municode -o "$1/powershell.exe" "$here/windows-powershell.c" -lshlwapi
}

# Runs in a subshell, so that Wine's variables end with it.
wine_prefix() (
  mkdir "$1"
  export WINEPREFIX=$1 HOME=$1 USER=tester WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  unset DISPLAY WAYLAND_DISPLAY XDG_CONFIG_HOME
  wine() { setarch --addr-no-randomize wine "$@"; } # wine.ts says why.
  {
    wine wineboot --init
    wine winecfg -v win10
    for class in Foundation.Metadata.ApiInformation Data.Xml.Dom.XmlDocument UI.Notifications.ToastNotification{,Manager}; do
      wine reg add "HKLM\\Software\\Microsoft\\WindowsRuntime\\ActivatableClassId\\Windows.$class" \
        /v DllPath /d 'C:\toast-recorder.dll' /f
    done
    # A crash ends its process, with no debugger or dialog to wait for.
    wine reg add 'HKLM\Software\Microsoft\Windows NT\CurrentVersion\AeDebug' /v Debugger /d '' /f
    wineserver --wait
  } </dev/null >"$1/setup.log" 2>&1 || { cat "$1/setup.log" >&2 && exit 1; }
  echo disable >"$1/.update-timestamp"
  rm -f "$1/wineserver"
  find "$1/drive_c/users" -type l -delete
)

system_packages
windows=(nodejs=22.22.2 powershell=7.5.4)
gemini=0.72.0
provide windows "${windows[*]}" conda --platform win-64 --no-deps "${windows[@]}"
provide tools actionlint conda actionlint
provide node22 "${windows[0]}" conda "${windows[0]}"
provide gemini "$gemini" gemini_cli "$gemini"
provide recorder "$(cksum <"$here/toast-recorder.c")" toast_recorder
provide powershell "$(cksum <"$here/windows-powershell.c")" windows_powershell
provide prefix "$(dpkg-query -W wine) $(declare -f wine_prefix | cksum)" wine_prefix
echo "The test rig is ready in $rig"
