import { unescape } from 'node:querystring';
import { UserError } from '../../system/errors.ts';

/** `source` names the setting for the error, which must not quote a secret address. */
export function parseAddress(address: string, source: string): URL {
  if (!/^https?:/i.test(address) || !URL.canParse(address)) {
    throw new UserError(`${source} is not a valid http:// or https:// address`);
  }
  const url = new URL(address);
  // Node decodes these for Basic authentication, and would throw on a bare "%".
  url.username = encodeURIComponent(unescape(url.username));
  url.password = encodeURIComponent(unescape(url.password));
  return url;
}
