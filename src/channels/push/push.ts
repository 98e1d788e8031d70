import type { AlertKind, Outcome } from '../../alert.ts';
import type { Config } from '../../config/schema.ts';

export interface PushMessage {
  readonly agent: string;
  readonly project: string;
  readonly state: AlertKind | 'message';
  readonly title: string;
  /** The request or the answer where `hasDetails`, and otherwise a stock sentence, or nothing. */
  readonly body: string;
  readonly hasDetails: boolean;
}

export declare function pushAll(message: PushMessage, config: Config): Promise<Outcome[]>;
