// A toast as the XML that Windows takes.
import { actionUri } from '../../system/action-uri.ts';
import { clip, oneLine } from '../../message/clip.ts';
import { clipBody, largest, withChainInView } from '../../message/command.ts';
import { escapeMarkup } from '../../message/markup.ts';
import type { Notification } from '../desktop.ts';

const MAX_BYTES = 5120;
/** What each text keeps for as long as another can still give way. */
const SHORT_TEXT_BYTES = 120;
/** Windows reads `{name}` as a data binding and `ms-resource:name` as a string to look up. */
const REFERENCE = /^(?=\{|ms-resource:)/i;
const ZERO_WIDTH_SPACE = '\u200b';

/** Legal XML within Windows' size limit, whatever the notification's words are. */
export function toastXml(notification: Notification, withSound: boolean): string {
  const title = cleanLine(notification.title);
  const body = clipBody(notification.body, MAX_BYTES)
    .split('\n')
    .map(oneLine)
    .map(withChainInView)
    .filter(Boolean)
    .join('\n');
  const footer = cleanLine(notification.footer ?? '');
  const shortened = (bodyBytes: number, otherBytes: number): string =>
    render(
      {
        ...notification,
        title: clip(title, otherBytes),
        body: clipBody(body, bodyBytes),
        footer: clip(footer, otherBytes),
      },
      withSound,
    );
  const otherBytes = fits(shortened(SHORT_TEXT_BYTES, MAX_BYTES)) ? MAX_BYTES : SHORT_TEXT_BYTES;
  const bodyBytes = largest(0, MAX_BYTES, (bytes) => fits(shortened(bytes, otherBytes)));
  return shortened(bodyBytes, otherBytes);
}

const cleanLine = (text: string): string => oneLine(clip(text, MAX_BYTES));

/** Windows does not say in which encoding it counts. */
const fits = (xml: string): boolean => xml.length * 2 <= MAX_BYTES && Buffer.byteLength(xml) <= MAX_BYTES;

function render({ id, title, body, footer, buttons }: Notification, withSound: boolean): string {
  return [
    `<toast activationType="protocol" launch="${literal(actionUri('focus', id))}">`,
    '<visual><binding template="ToastGeneric">',
    `<text>${literal(title)}</text>`,
    body && `<text>${literal(body)}</text>`,
    footer && `<text placement="attribution">${literal(footer)}</text>`,
    '</binding></visual>',
    withSound ? '' : '<audio silent="true"/>',
    buttons.length > 0 ? `<actions>${buttons.map(button).join('')}</actions>` : '',
    '</toast>',
  ].join('');
}

const button = ({ label, uri }: Notification['buttons'][number]): string =>
  `<action content="${literal(label)}" activationType="protocol" arguments="${literal(uri)}"/>`;

const literal = (text: string): string =>
  escapeMarkup(text.replace(REFERENCE, ZERO_WIDTH_SPACE)).replaceAll('"', '&quot;');
