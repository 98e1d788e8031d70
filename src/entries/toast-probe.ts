// Tries the toast addon in a process of its own, where a crash takes no event with it.
// Loading it already calls into WinRT. Given a tag, it also shows the XML in TOASTBELL_XML.
import { Notifier } from '@indutny/simple-windows-notifications';
import { APP_ID } from '../platform/windows/identity.ts';
import { showToast } from '../platform/windows/show-toast.ts';

const [tag, xml] = [process.argv[2], process.env.TOASTBELL_XML];
const addon = new Notifier(APP_ID);
if (tag && xml) showToast(addon, tag, xml);
