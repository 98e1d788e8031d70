# Passes an agent's event to toastbell's notifier. Arguments: the agent, the event and the agent's process id.
[ "$TOASTBELL_DISABLE" = 1 ] && exit 0
bin=${0%/*}
pid=${3:-$PPID}
unanswered=

# curl reads stdin only once the notifier has said "continue", so until then Node can still have every byte.
# A hook that waits for an answer is Node's alone.
if [ "${2%.wait}" = "$2" ] && IFS= read -r socket <"$bin/../address" && [ -O "$socket" ]; then
  curl -q -sf --noproxy '*' -m 1.5 --expect100-timeout 5 --unix-socket "$socket" -T - \
    -H 'Expect: 100-continue' -H "X-Pid: $pid" -H "X-TERM_PROGRAM: $TERM_PROGRAM" -H "X-TMUX: $TMUX" \
    -H "X-TMUX_PANE: $TMUX_PANE" -H "X-WT_SESSION: $WT_SESSION" -H "X-WT_PROFILE_ID: $WT_PROFILE_ID" \
    -H "X-TERM: $TERM" -H "X-STY: $STY" -H "X-WSL_INTEROP: $WSL_INTEROP" -H "X-WINDOWID: $WINDOWID" \
    -H "X-__CFBundleIdentifier: $__CFBundleIdentifier" -H "X-DISPLAY: $DISPLAY" \
    -H "X-WAYLAND_DISPLAY: $WAYLAND_DISPLAY" -H "X-DBUS_SESSION_BUS_ADDRESS: $DBUS_SESSION_BUS_ADDRESS" \
    -H "X-CLAUDE_CODE_ENTRYPOINT: $CLAUDE_CODE_ENTRYPOINT" -H "X-CLAUDE_CODE_EXECPATH: $CLAUDE_CODE_EXECPATH" \
    -H "X-CLAUDE_CODE_SESSION_ATTENDED: $CLAUDE_CODE_SESSION_ATTENDED" \
    -H "X-ZELLIJ_SESSION_NAME: $ZELLIJ_SESSION_NAME" -H "X-ZELLIJ_PANE_ID: $ZELLIJ_PANE_ID" \
    -H "X-WEZTERM_UNIX_SOCKET: $WEZTERM_UNIX_SOCKET" -H "X-WEZTERM_PANE: $WEZTERM_PANE" \
    -H "X-KITTY_LISTEN_ON: $KITTY_LISTEN_ON" -H "X-KITTY_WINDOW_ID: $KITTY_WINDOW_ID" \
    -H "X-XDG_RUNTIME_DIR: $XDG_RUNTIME_DIR" \
    "http://toastbell/hook/$1/$2"
  case $? in
    0) exit 0 ;;
    # An option that this curl lacks, nobody there, or no curl.
    2 | 7 | 126 | 127) ;;
    *) unanswered=3 ;;
  esac
fi

node=$bin/node
[ -x "$node" ] || node=node
TOASTBELL_AGENT_PID=$pid exec "$node" "$bin/hook.cjs" "$1" "$2" $unanswered
