// A toast as the XML that Windows takes.
import { clip, oneLine, printable } from '../message/clip.ts';

export interface ToastContent {
  title: string;
  body: string;
  footer?: string;
  /** The URI that a click on the toast opens. */
  launch?: string;
  buttons?: readonly { label: string; uri: string }[];
  /** An absolute Windows path. */
  icon?: string;
  silent: boolean;
}

const MAX_BYTES = 5120;
const MAX_BUTTONS = 5;
/** What each text keeps for as long as another can still give way. */
const SHORT_TEXT_BYTES = 120;
/** Windows reads `{name}` as a data binding and `ms-resource:name` as a string to look up. */
const REFERENCE = /^(?=\{|ms-resource:)/i;
const ZERO_WIDTH_SPACE = '\u200b';

/** Legal XML within Windows' size limit, whatever the content holds. */
export function toastXml(content: ToastContent): string {
  const toast: ToastContent = {
    title: cleanLine(content.title),
    body: clip(content.body, MAX_BYTES).split('\n').map(oneLine).filter(Boolean).join('\n'),
    footer: cleanLine(content.footer ?? ''),
    silent: content.silent,
  };
  const buttons = content.buttons?.slice(0, MAX_BUTTONS).map(({ label, uri }) => ({ label: cleanLine(label), uri }));
  // A URI or path that is cut leads somewhere else, so each is kept whole or left out.
  for (const extra of [{ launch: content.launch }, { buttons }, { icon: content.icon }]) {
    if (fits(shortened({ ...toast, ...extra }, SHORT_TEXT_BYTES, SHORT_TEXT_BYTES))) Object.assign(toast, extra);
  }
  const others = fits(shortened(toast, SHORT_TEXT_BYTES, MAX_BYTES)) ? MAX_BYTES : SHORT_TEXT_BYTES;
  const body = largest((bytes) => fits(shortened(toast, bytes, others)));
  return render(shortened(toast, body, others));
}

const cleanLine = (text: string): string => oneLine(clip(text, MAX_BYTES));

function shortened(toast: ToastContent, bodyBytes: number, otherBytes: number): ToastContent {
  return {
    ...toast,
    title: clip(toast.title, otherBytes),
    body: clip(toast.body, bodyBytes),
    footer: clip(toast.footer ?? '', otherBytes),
    buttons: toast.buttons?.map(({ label, uri }) => ({ label: clip(label, otherBytes), uri })),
  };
}

/** Windows does not say in which encoding it counts. */
function fits(toast: ToastContent): boolean {
  const xml = render(toast);
  return xml.length * 2 <= MAX_BYTES && Buffer.byteLength(xml) <= MAX_BYTES;
}

function largest(isAllowed: (bytes: number) => boolean): number {
  if (isAllowed(MAX_BYTES)) return MAX_BYTES;
  let bytes = 0;
  for (let step = 4096; step >= 1; step /= 2) if (isAllowed(bytes + step)) bytes += step;
  return bytes;
}

function render({ title, body, footer, launch, buttons = [], icon, silent }: ToastContent): string {
  const actions = buttons.map(
    ({ label, uri }) => `<action content="${literal(label)}" activationType="protocol" arguments="${address(uri)}"/>`,
  );
  return [
    launch ? `<toast activationType="protocol" launch="${address(launch)}">` : '<toast>',
    '<visual><binding template="ToastGeneric">',
    `<text>${literal(title)}</text>`,
    body && `<text>${literal(body)}</text>`,
    footer && `<text placement="attribution">${literal(footer)}</text>`,
    icon && `<image placement="appLogoOverride" src="${address(icon)}"/>`,
    '</binding></visual>',
    silent ? '<audio silent="true"/>' : '',
    actions.length > 0 ? `<actions>${actions.join('')}</actions>` : '',
    '</toast>',
  ].join('');
}

const literal = (text: string): string => escapeXml(text.replace(REFERENCE, ZERO_WIDTH_SPACE));

const address = (uriOrPath: string): string => escapeXml(printable(uriOrPath));

const escapeXml = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;');
