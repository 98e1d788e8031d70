// The part of the x11 package that toastbell uses. It has no types of its own.
declare module 'x11' {
  import type { EventEmitter } from 'node:events';
  import type { Duplex } from 'node:stream';

  type Callback<T> = (error: Error | null | undefined, value: T) => void;

  export interface ScreenSaver {
    QueryInfo(root: number, done: Callback<{ idle: number }>): void;
  }
  export interface Client extends EventEmitter {
    atoms: Record<string, number>;
    InternAtom(onlyIfKnown: boolean, name: string, done: Callback<number>): void;
    GetProperty(
      remove: 0,
      window: number,
      property: number,
      type: number,
      offset: number,
      length: number,
      done: Callback<{ data: Buffer }>,
    ): void;
    require(extension: 'screen-saver', done: Callback<ScreenSaver>): void;
  }
  export interface Display {
    readonly client: Client;
    readonly screen: readonly { readonly root: number }[];
  }
  export function createClient(
    options: { display: string; stream: Duplex; auth: { name: string; data: string }; disableBigRequests: boolean },
    done: Callback<Display>,
  ): Client;
}

declare module 'x11/lib/auth.js' {
  export default function findCookie(
    display: string,
    host: string,
    family: 'Local',
    done: (error: Error | null, cookie: { authName: string; authData: string }) => void,
  ): void;
}
