// Bundles src/ and everything that it needs into dist/, so that the package has no dependencies to install.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { escapeNonAscii } from '../src/system/ascii.ts';
import { configSchema } from '../src/config/json-schema.ts';
import { filesBelow } from '../src/system/files.ts';
import { writeAssets } from './assets.ts';
import { licenceNotices } from './licences.ts';
import { writePowerShell } from './powershell.ts';

const entryPoints = {
  cli: 'src/entries/cli.ts',
  commands: 'src/entries/commands.ts',
  hook: 'src/entries/hook.ts',
  'cold-start': 'src/entries/cold-start.ts',
  notifier: 'src/entries/notifier.ts',
  island: 'src/entries/island.ts',
  'island-window': 'src/island/window.ts',
  link: 'src/entries/link.ts',
  click: 'src/entries/click.ts',
  'toast-probe': 'src/entries/toast-probe.ts',
  push: 'src/channels/push/push.ts',
  'codex-socket': 'src/agents/codex/socket.ts',
  dbus: 'src/platform/linux/bus.ts',
  powershell: 'src/platform/windows/powershell.ts',
  volume: 'src/channels/volume.ts',
  'x11-display': 'src/platform/x11/display.ts',
  settings: 'src/page/serve.ts',
};

/** A lazy import of another entry point stays a file of its own, so that a start parses only what it runs. */
const separateEntries: Plugin = {
  name: 'separate-entries',
  setup({ onResolve }) {
    onResolve({ filter: /\.ts$/ }, ({ kind, path, resolveDir }) => {
      const entry = Object.entries(entryPoints).find(([, file]) => resolve(file) === resolve(resolveDir, path));
      return entry && kind === 'dynamic-import' ? { path: `./${entry[0]}.cjs`, external: true } : undefined;
    });
  },
};

/** Gives `contents` in place of each import of a module. */
const stubbed = (filter: RegExp, contents: string): Plugin => ({
  name: filter.source,
  setup({ onResolve, onLoad }) {
    const namespace = filter.source;
    onResolve({ filter }, ({ kind, path }) => (kind === 'import-statement' ? { path, namespace } : undefined));
    onLoad({ filter, namespace }, () => ({ contents }));
  },
});

/** Importing `process` would read all its properties, and `title` aborts node.exe on a console with an empty title. */
const globalProcess = stubbed(/^(node:)?process$/, 'export default process');

/** `atomically` would end the process on any signal, to clear up after writes that here are synchronous. */
const noSignalHandlers = stubbed(/^when-exit$/, 'export default () => {}');

/** Of the X11 library only the client and two extensions run. The rest would be copied and compared by every install. */
const smallX11: Plugin = {
  name: 'small-x11',
  setup: ({ onLoad }) =>
    onLoad({ filter: /[\\/]x11[\\/]lib[\\/](keysyms|xserver|ext[\\/])/ }, ({ path }) =>
      /(big-requests|screen-saver)\.js$/.test(path) ? undefined : { contents: '' },
    ),
};

/** Each of these takes milliseconds to load, and most starts never call it. So it is loaded when it is first used. */
const loadOnFirstUse: Plugin = {
  name: 'load-on-first-use',
  setup({ onResolve, onLoad }) {
    const namespace = 'first-use';
    const filter = /^(node:)?(child_process|crypto|fs\/promises)$|^(marked|which)$/;
    onResolve({ filter }, ({ path, kind, namespace: from }) =>
      from === namespace || (kind === 'require-call' && !isBuiltin(path)) ? undefined : { path, namespace },
    );
    onLoad({ filter, namespace }, async ({ path }) => {
      const loaded = (await import(path)) as { default?: object };
      const names = JSON.stringify(Object.keys(loaded.default ?? loaded));
      const getter = `{ enumerable: true, get: () => require('${path}')[name] }`;
      return {
        contents: `for (const name of ${names}) Object.defineProperty(exports, name, ${getter});`,
        resolveDir: '.',
      };
    });
  },
};

/** esbuild leaves regular expressions as written, and one wide character makes V8 hold a bundle at twice the size. */
const escapeWideCharacters = (bundle: string): void =>
  writeFileSync(bundle, escapeNonAscii(readFileSync(bundle, 'utf8')));

function copyAddons(): void {
  for (const arch of ['x64', 'arm64']) {
    const toast = `@indutny/simple-windows-notifications/prebuilds/win32-${arch}/@indutny+simple-windows-notifications.node`;
    cpSync(`node_modules/${toast}`, `dist/addons/${arch}/toast.node`);
    cpSync(`node_modules/koffi/build/koffi/win32_${arch}/koffi.node`, `dist/addons/${arch}/koffi.node`);
  }
}

/** Tells two builds of one version apart, so that `install` knows when its copy is stale. */
function buildId(): string {
  const hash = createHash('sha256');
  for (const file of filesBelow('dist').toSorted()) hash.update(readFileSync(join('dist', file)));
  return hash.digest('hex').slice(0, 8);
}

if (existsSync('dist')) rmSync('dist', { recursive: true });
const { metafile } = await build({
  entryPoints,
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  platform: 'node',
  target: 'node20',
  // CommonJS, as Node's module loader for ESM adds milliseconds to every start.
  format: 'cjs',
  supported: { 'dynamic-import': false },
  // Less to read at each start. Names stay, for stack traces and for anyone who inspects what is installed.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  mainFields: ['module', 'main'],
  // The bundles lie one folder below the package's root, and the source that asks for it two.
  banner: { js: 'var sourceFolder = __dirname + "/system";' },
  define: { 'import.meta.dirname': 'sourceFolder' },
  // `ws` would use these two addons if they were installed. The D-Bus library needs the rest only to open a stream itself.
  external: ['bufferutil', 'utf-8-validate', 'abstract-socket', 'event-stream'],
  alias: { bindings: './src/platform/windows/toast-binding.cts', wavefile: 'wavefile/dist/wavefile.js' },
  plugins: [separateEntries, globalProcess, noSignalHandlers, smallX11, loadOnFirstUse],
  metafile: true,
  logLevel: 'warning',
});
Object.keys(metafile.outputs).forEach(escapeWideCharacters);
const page = await build({
  entryPoints: ['index.html', 'page.tsx', 'page.css'].map((file) => `src/page/browser/${file}`),
  outdir: 'dist/settings-page',
  loader: { '.html': 'copy' },
  bundle: true,
  format: 'esm',
  charset: 'utf8',
  metafile: true,
  logLevel: 'warning',
});
copyAddons();
cpSync('src/entries/launchers', 'dist/launchers', { recursive: true });
writePowerShell('dist/ps1');
await writeAssets('dist/assets');
writeFileSync(
  'dist/THIRD-PARTY-NOTICES.txt',
  licenceNotices([...Object.keys({ ...metafile.inputs, ...page.metafile.inputs }), 'node_modules/koffi/']),
);
writeFileSync('dist/config.schema.json', `${JSON.stringify(configSchema(), null, 2)}\n`);
writeFileSync('dist/build-id', buildId());
