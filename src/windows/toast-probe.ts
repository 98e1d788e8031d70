// Tries the toast addon in a process of its own, where a crash takes no event with it.
import { Notifier } from '@indutny/simple-windows-notifications';
import { APP_ID } from './identity.ts';

// Loading the addon already calls into WinRT.
void new Notifier(APP_ID);
