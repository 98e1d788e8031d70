// The bytes of a .lnk file ([MS-SHLLINK], [MS-PROPSTORE]). Written here, a shortcut needs no addon and is always the same.

export interface ShellLink {
  readonly program: string;
  readonly args: string;
  readonly folder: string;
  readonly description: string;
  readonly icon: string;
  readonly minimised: boolean;
  readonly appId: string;
  readonly toastActivator: string;
}

const FLAGS = {
  hasLinkInfo: 0x2,
  hasName: 0x4,
  hasWorkingDir: 0x10,
  hasArguments: 0x20,
  hasIconLocation: 0x40,
  isUnicode: 0x80,
  // These three make Windows take the target from the environment block, as in its own Start-menu shortcuts.
  forceNoLinkInfo: 0x100,
  hasExpString: 0x200,
  preferEnvironmentPath: 0x200_0000,
};
const SHELL_LINK_CLASS = '{00021401-0000-0000-C000-000000000046}';
const APP_USER_MODEL = { format: '{9F4C2855-9F79-4B39-A8D0-E1D42DE1D5F3}', id: 5, toastActivator: 26 };
const [ENVIRONMENT_BLOCK, PROPERTY_STORE_BLOCK] = [0xa000_0001, 0xa000_0009];
const [SW_SHOWNORMAL, SW_SHOWMINNOACTIVE] = [1, 7];
const [VT_LPWSTR, VT_CLSID] = [0x1f, 0x48];
const DRIVE_FIXED = 3;
const MAX_PATH = 260;

export function shellLinkBytes(link: ShellLink): Buffer {
  const { program, description, folder, args, icon } = link;
  return Buffer.concat([
    header(link),
    linkInfo(program),
    ...[description, folder, args, icon].map(counted),
    sized(dwords(ENVIRONMENT_BLOCK), padded(ascii(program), MAX_PATH), padded(wide(program), MAX_PATH * 2)),
    propertyStore(link),
    dwords(0),
  ]);
}

function header({ minimised }: ShellLink): Buffer {
  const flags = Object.values(FLAGS).reduce((all, flag) => all | flag);
  const [attributesTimesSizeAndIconIndex, hotKeyAndReserved] = [Buffer.alloc(36), Buffer.alloc(12)];
  const show = dwords(minimised ? SW_SHOWMINNOACTIVE : SW_SHOWNORMAL);
  return sized(guid(SHELL_LINK_CLASS), dwords(flags), attributesTimesSizeAndIconIndex, show, hotKeyAndReserved);
}

/** The target again, for programs that read shortcuts themselves and look nowhere else. */
function linkInfo(program: string): Buffer {
  const [headerSize, hasLocalPath, labelOffset] = [36, 1, 16];
  const volume = sized(dwords(DRIVE_FIXED, 0, labelOffset), ascii(''));
  const parts = [volume, ascii(program), ascii(''), wide(program), wide('')];
  const offset = (index: number): number => headerSize + Buffer.concat(parts.slice(0, index)).length;
  return sized(dwords(headerSize, hasLocalPath, offset(0), offset(1), 0, offset(2), offset(3), offset(4)), ...parts);
}

function propertyStore({ appId, toastActivator }: ShellLink): Buffer {
  const storage = sized(
    Buffer.from('1SPS'),
    guid(APP_USER_MODEL.format),
    property(APP_USER_MODEL.id, VT_LPWSTR, Buffer.concat([dwords(appId.length + 1), wide(appId)])),
    property(APP_USER_MODEL.toastActivator, VT_CLSID, guid(toastActivator)),
    dwords(0),
  );
  return sized(dwords(PROPERTY_STORE_BLOCK), storage, dwords(0));
}

const property = (id: number, type: number, value: Buffer): Buffer =>
  sized(dwords(id), Buffer.alloc(1), dwords(type), padded(value, Math.ceil(value.length / 4) * 4));

/** A structure that starts with its own size. */
function sized(...parts: Buffer[]): Buffer {
  const bytes = Buffer.concat([dwords(0), ...parts]);
  bytes.writeUInt32LE(bytes.length);
  return bytes;
}

function guid(text: string): Buffer {
  const groups = text.match(/[\dA-F]+/g)!.map((group) => Buffer.from(group, 'hex'));
  return Buffer.concat(groups.map((group, index) => (index < 3 ? group.reverse() : group)));
}

const dwords = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);
const padded = (bytes: Buffer, size: number): Buffer => Buffer.concat([bytes], size);
const wide = (text: string): Buffer => Buffer.from(`${text}\0`, 'utf16le');
const ascii = (text: string): Buffer => Buffer.from(`${text.replace(/[^ -~]/g, '?')}\0`);
const counted = (text: string): Buffer => Buffer.from(String.fromCharCode(text.length) + text, 'utf16le');
