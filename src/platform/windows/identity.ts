/** The AppUserModelID, under which Windows files toastbell's toasts and their settings. */
export const APP_ID = 'Toastbell.Notifier';

/** An activator with no COM server behind it, which keeps toasts clickable after their sender has exited. */
export const STUB_ACTIVATOR = '{6C1F3B7E-52A9-4D08-9E64-B0D7A3C58F21}';

export const TOAST_GROUP = 'toastbell';
