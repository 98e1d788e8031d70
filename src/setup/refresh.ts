import { openJournal } from './engine/journal.ts';
import { switchRuntime } from './install.ts';
import { withSetupLock } from './lock.ts';
import { runStep } from './run-step.ts';
import { runtimeStep } from './steps/runtime.ts';

/** Brings the copy that the hooks run up to this version. It touches nothing outside toastbell's home. */
export const refreshRuntime = (): Promise<void> =>
  withSetupLock(async () => {
    if (runStep(runtimeStep(), openJournal(), {}).status === 'changed') await switchRuntime();
  });
