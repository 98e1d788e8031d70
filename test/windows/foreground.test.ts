import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bundled } from '../rig/bundle.ts';
import { makeWindows, needs } from '../rig/index.ts';

test('a window comes forward', needs('wine'), async (t) => {
  const windows = await makeWindows(t);
  await windows.toastbell(['--version']);
  const [wanted, other] = [await windows.openTerminal(), await windows.openTerminal()];
  const code = bundled(windows, 'src/platform/windows/windows.ts', 'product');

  /** `standIns` is the source of an object whose functions get the real Win32 function, then its arguments. */
  const bringToFront = (standIns) =>
    windows.node(`
      const standIns = ${standIns};
      const bind = (library) => (prototype) => {
        const [real, standIn] = [library.func(prototype), standIns[/(\\w+)\\(/.exec(prototype)[1]]];
        return standIn ? (...args) => standIn(real, ...args) : real;
      };
      process.dlopen = (addon) => (addon.exports = { load: (name) => ({ func: bind(koffi.load(name)) }) });
      ${code}
      return product.bringToFront(${wanted.window});`);

  await t.test('though Windows names no front window until it has read its messages', async () => {
    await other.raise();
    const lagging = `{
      SetForegroundWindow: (real, window) => ((globalThis.isPending = true), real(window)),
      SendMessageTimeoutW: (real, ...args) => ((globalThis.isPending = false), real(...args)),
      GetForegroundWindow: (real) => (globalThis.isPending ? 0 : real()),
    }`;
    assert.equal(await bringToFront(lagging), true);
    assert.equal(await windows.frontWindow(), wanted.window);
  });

  await t.test('though it is minimised and, as an elevated one does, ignores ShowWindow', async () => {
    await wanted.minimise();
    await other.raise();
    assert.equal(await bringToFront('{ ShowWindow: () => 0 }'), true);
    assert.equal(await wanted.isMinimised(), false);
  });
});
