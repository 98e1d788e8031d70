name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          # The upgrade tests build the last release from the history.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
      - name: Check that the tag names the package's version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version package.json)"
      - name: Take the release notes from the changelog
        run: |
          awk -v version="${GITHUB_REF_NAME#v}" '/^## / { isOurs = $2 == version; next } isOurs' CHANGELOG.md |
            sed "s|](docs/|]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME/docs/|g" >"$RUNNER_TEMP/notes.md"
          test -s "$RUNNER_TEMP/notes.md"
      - name: Let the tests make network namespaces, to keep Gemini CLI offline
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run
      - name: Build the MSI, the winget manifests and the npm tarball
        run: |
          npm pkg set "config.releases=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases"
          npm run build:msi
          npm pack --pack-destination out
      - name: Attach them to a draft release
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file "$RUNNER_TEMP/notes.md" out/*.msi out/*.tgz out/winget/*.yaml
        env:
          GH_TOKEN: ${{ github.token }}
