import { answers } from './answers.ts';
import { events } from './events.ts';
import { island } from './island.ts';

export const soak = { 'soak/events': events, 'soak/answers': answers, 'soak/island': island };
