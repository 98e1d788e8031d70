// Usage: npm run screenshots -- FOLDER. Photographs the island's states under Wine, in each theme at 100% and 200%.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { bundled } from '../rig/bundle.ts';
import { makeWindows, waitFor } from '../rig/index.ts';
import { shellQuote } from '../rig/tmux.ts';

const folder = resolve(process.argv[2] ?? 'out/screenshots');
mkdirSync(folder, { recursive: true });
const cleanups: (() => unknown)[] = [];
try {
  const windows = await makeWindows({ after: (cleanup) => cleanups.push(cleanup) }, { screen: '4000x1200' });
  await windows.toastbell(['--version']);
  // Without a compositor there are no shadows or smooth corners. Wine has none of Windows' fonts.
  await windows.onDisplay('(trap "" HUP; xcompmgr -n &)');
  for (const [face, standIn] of Object.entries({ 'Segoe UI': 'Open Sans', 'Malgun Gothic': 'Noto Sans CJK KR' }))
    await windows.run('reg.exe', [
      'add',
      'HKLM\\Software\\Microsoft\\Windows NT\\CurrentVersion\\FontSubstitutes',
      '/v',
      face,
      '/d',
      standIn,
      '/f',
    ]);
  const code = bundled(windows, 'test/island/gallery.ts', 'gallery');

  for (const theme of ['light', 'dark', 'contrast']) {
    for (const scale of [1, 2]) {
      const [shown, taken] = ['shown', 'taken'].map((step) => `${windows.env.TEMP}\\${theme}-${scale}.${step}`);
      const showing = windows.node(`${code}
        gallery.show('${theme}', ${scale});
        const [fs, { pumpMessages }] = [require('node:fs'), require('./test/rig/guest/win32.cjs')];
        for (let round = 0; !fs.existsSync(${JSON.stringify(taken)}); round++) {
          pumpMessages();
          await new Promise((resolve) => setTimeout(resolve, 50));
          if (round === 10) fs.writeFileSync(${JSON.stringify(shown)}, '');
        }`);
      await Promise.race([showing, waitFor(() => existsSync(windows.toHost(shown!)), 'the gallery')]);
      const file = `${folder}/${theme}-${scale * 100}.png`;
      await windows.onDisplay(
        `import -window root -crop ${2000 * scale}x${600 * scale}+0+0 +repage ${shellQuote(file)}`,
      );
      writeFileSync(windows.toHost(taken!), '');
      await showing;
      console.log(file);
    }
  }
} finally {
  for (const cleanup of cleanups) await cleanup();
}
