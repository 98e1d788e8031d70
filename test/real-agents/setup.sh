#!/usr/bin/env bash
# Installs the pinned agents into the rig's cache, with the Node 22 that Qwen Code needs. Quick when they are there.
set -euo pipefail

node=nodejs=22.22.2
agents=(@anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.4 @github/copilot@1.0.102 @qwen-code/qwen-code@0.24.4
  opencode-ai@1.19.5)
folder=${XDG_CACHE_HOME:-$HOME/.cache}/toastbell-rig/agents
recipe="$node ${agents[*]}"
[[ $(cat "$folder/.ready" 2>/dev/null) == "$recipe" ]] && exit

echo "Setting up $folder"
rm -rf "$folder"
micromamba create --quiet --yes --channel conda-forge "$node" --prefix "$folder"
PATH=$folder/bin:$PATH npm install --global --prefix "$folder" --no-audit --no-fund --loglevel=error "${agents[@]}"
echo "$recipe" >"$folder/.ready"
