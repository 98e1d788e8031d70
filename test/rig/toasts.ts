import { SaxesParser } from 'saxes';

/** Each call in the toast recorder's log: `show`, `remove` or `clear`. */
export const parseToastLog = (log: string) =>
  log
    .split('\n')
    .slice(0, -1)
    .map((line) => {
      const [time, verb = '', appId = '', tag = '', group = '', xml = ''] = line.split('\t');
      return { time: Number(time), verb, appId, tag, group, xml };
    });

/** Throws if the XML is ill-formed, which Windows would refuse and the recorder does not. */
export function parseToastXml(xml: string) {
  const toast = {
    texts: [] as string[],
    launch: undefined as string | undefined,
    silent: false,
    /** The attributes of `<toast>`, and of each `<action>`. */
    attributes: {} as Record<string, string>,
    actions: [] as Record<string, string>[],
  };
  let text = '';
  const parser = new SaxesParser();
  parser.on('text', (part) => (text += part));
  parser.on('cdata', (part) => (text += part));
  parser.on('opentag', ({ name, attributes }) => {
    text = '';
    if (name === 'toast') Object.assign(toast, { attributes: { ...attributes }, launch: attributes.launch });
    if (name === 'audio') toast.silent = attributes.silent === 'true';
    if (name === 'action') toast.actions.push({ ...attributes });
  });
  parser.on('closetag', ({ name }) => name === 'text' && toast.texts.push(text));
  parser.write(xml).close();
  return toast;
}
