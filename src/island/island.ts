// How the island behaves: when it shows, opens and moves, and what a click or a key does. It knows nothing of Windows.
import { contains, type Font, type Input, type Key, type Monitor, type Point, type Theme } from '../platform/scene.ts';
import { TOO_SOON_MS } from '../transport/protocol.ts';
import { HEAD, type Layout, layOut, MARGIN, PILL_HEIGHT } from './layout.ts';
import { paletteOf } from './palette.ts';
import type { Command, Target } from './sheet.ts';
import { type Board, callingRow } from './status.ts';

/** All that the island needs of the world. */
export interface Shell {
  now(): number;
  monitorAt(point?: Point): Monitor | undefined;
  theme(): Theme;
  /** A full-screen program or a presentation has the screen. */
  isScreenTaken(): boolean;
  widthOf(character: string, font: Font, scale: number): number;
  show(layout: Layout, at: Point, scale: number): void;
  hide(): void;
  takeKeyboard(): void;
  returnKeyboard(): void;
  refreshIn(ms: number): void;
  perform(command: Command): void;
}

const [OPEN_MS, CLOSE_MS, CLOCK_MS] = [300, 400, 10_000];
const [DRAG_DISTANCE, SNAP_DISTANCE, EDGE] = [6, 32, 8];

export class Island {
  readonly #shell: Shell;
  #board: Board | undefined;
  /** The middle of its top edge, where the user has dragged it. */
  #place: Point | undefined;
  #openedBy: 'pointer' | 'keyboard' | undefined;
  #first = 0;
  #focus: string | undefined;
  #hover: string | undefined;
  #isPointedAt = false;
  /** When the pointer will have stayed, or stayed away, for long enough. */
  #settlesAt = Infinity;
  #held: { readonly at: Point; readonly id: string | undefined; isDrag?: boolean } | undefined;
  #lastClick: { readonly at: Point; readonly time: number } | undefined;
  /** When Enter last came, unless another key has come since. */
  #enteredAt = -Infinity;
  #shown: { readonly layout: Layout; readonly at: Point; readonly scale: number } | undefined;
  /** By target: its place on the screen, and since when it has been there. */
  #arrivals = new Map<string, { readonly spot: string; readonly time: number }>();

  constructor(shell: Shell, place?: Point) {
    this.#shell = shell;
    this.#place = place;
  }

  setBoard(board: Board): void {
    this.#board = board;
    this.#render();
  }

  handle(input: Input): void {
    if (input.type === 'move' && !this.#move(input.at)) return;
    if (input.type === 'leave') this.#point(undefined, false);
    if (input.type === 'down') this.#held = { at: input.at, id: this.#ifSteady(this.#targetAt(input.at))?.id };
    if (input.type === 'up') this.#release(input.at);
    if (input.type === 'cancel') this.#release(undefined);
    if (input.type === 'wheel' && this.#openedBy) this.#first += input.rows;
    if (input.type === 'key' && this.#openedBy === 'keyboard') this.#key(input.key);
    if (input.type === 'invoke') this.#press(this.#ifSteady(this.#target(input.id)));
    if (input.type === 'blur' && this.#openedBy === 'keyboard') this.#openedBy = undefined;
    if (input.type === 'summon' || (input.type === 'open' && this.#openedBy !== 'keyboard')) this.#summon();
    if (input.type === 'refresh' && this.#shell.now() >= this.#settlesAt) this.#settle();
    this.#render();
  }

  /** False where nothing has changed. */
  #move(at: Point): boolean {
    const [held, scale] = [this.#held, this.#shown?.scale ?? 1];
    if (held?.id === HEAD) held.isDrag ||= this.#areApart(at, held.at);
    if (!held?.isDrag) return this.#point(this.#targetAt(at)?.id, this.#isOver(this.#shown?.layout.body, at));
    this.#close();
    const place = { x: at.x, y: Math.round(at.y - (PILL_HEIGHT / 2) * scale) };
    const usual = usualPlace(this.#shell.monitorAt());
    if (usual && Math.hypot(place.x - usual.x, place.y - usual.y) < SNAP_DISTANCE * scale) this.#place = undefined;
    else this.#place = this.#shell.monitorAt(place) ? place : at;
    return true;
  }

  #point(hover: string | undefined, isInside: boolean): boolean {
    if (hover === this.#hover && isInside === this.#isPointedAt) return false;
    if (isInside !== this.#isPointedAt) this.#settlesAt = this.#shell.now() + (isInside ? OPEN_MS : CLOSE_MS);
    [this.#hover, this.#isPointedAt] = [hover, isInside];
    return true;
  }

  #settle(): void {
    this.#settlesAt = Infinity;
    if (this.#openedBy !== 'keyboard' && !this.#held) this.#openedBy = this.#isPointedAt ? 'pointer' : undefined;
  }

  #release(at: Point | undefined): void {
    const [held, target] = [this.#held, at && this.#targetAt(at)];
    this.#held = undefined;
    if (held?.isDrag) this.#shell.perform({ type: 'place', place: this.#place });
    else if (at && held?.id === target?.id) this.#click(target, at);
    if (!this.#isPointedAt) this.#settlesAt = this.#shell.now() + CLOSE_MS;
  }

  /** The second half of a double click would land on whatever the first has brought under the pointer. */
  #click(target: Target | undefined, at: Point): void {
    const [last, time] = [this.#lastClick, this.#shell.now()];
    this.#lastClick = { at, time };
    if (!last || time - last.time >= TOO_SOON_MS || this.#areApart(at, last.at)) this.#press(target);
  }

  #areApart(one: Point, other: Point): boolean {
    return Math.hypot(one.x - other.x, one.y - other.y) > DRAG_DISTANCE * (this.#shown?.scale ?? 1);
  }

  #summon(): void {
    if (this.#openedBy === 'keyboard') return this.#close();
    this.#openedBy = 'keyboard';
    this.#focus = undefined;
    this.#render();
    this.#shell.takeKeyboard();
    [this.#first, this.#focus] = [0, this.#board?.rows[0]?.id];
  }

  #close(): void {
    const hadKeyboard = this.#openedBy === 'keyboard';
    [this.#openedBy, this.#settlesAt] = [undefined, Infinity];
    if (hadKeyboard) this.#shell.returnKeyboard();
  }

  #key(key: Key): void {
    const isRepeat = this.#shell.now() - this.#enteredAt < TOO_SOON_MS;
    this.#enteredAt = key === 'enter' ? this.#shell.now() : -Infinity;
    if (key === 'escape') return this.#close();
    const focused = this.#target(this.#focus);
    // After an answer, a second Enter would go on to the session's tab.
    if (key === 'enter') return this.#press(isRepeat ? undefined : focused);
    const step = key === 'down' || key === 'next' ? 1 : -1;
    const own = this.#shown?.layout.controls.filter(({ row }) => row && row === focused?.row) ?? [];
    const beside = key === 'next' || key === 'previous' ? own[own.indexOf(focused!) + step] : undefined;
    if (beside) return void (this.#focus = beside.id);

    const rows = this.#board?.rows ?? [];
    const index = focused ? (rows.findIndex(({ id }) => id === focused.row) + step + rows.length) % rows.length : 0;
    [this.#focus, this.#first] = [rows[index]?.id, Math.min(this.#first, index)];
    for (this.#render(); !this.#target(this.#focus) && this.#first < index; this.#render()) this.#first++;
  }

  #press(target: Target | undefined): void {
    if (!target) return;
    const { action, row } = target;
    if (action.type === 'open') return void (this.#openedBy ??= 'pointer');
    if (action.type === 'scroll') return void (this.#first = action.first);
    if (action.type === 'press') this.#focus = row;
    else this.#close();
    this.#shell.perform(action);
  }

  #target(id: string | undefined): Target | undefined {
    return this.#shown?.layout.controls.find((target) => target.id === id);
  }

  #targetAt(point: Point): Target | undefined {
    return this.#shown?.layout.controls.findLast(({ box }) => this.#isOver(box, point));
  }

  #isOver(box: Target['box'] | undefined, { x, y }: Point): boolean {
    const { at, scale } = this.#shown ?? {};
    return Boolean(box && at && scale && contains(box, { x: (x - at.x) / scale, y: (y - at.y) / scale }));
  }

  /** Leaves out a row or a button that has just appeared or moved. */
  #ifSteady(target: Target | undefined): Target | undefined {
    const isNew = target && this.#shell.now() - this.#arrivals.get(target.id)!.time < TOO_SOON_MS;
    return isNew && target.id !== HEAD ? undefined : target;
  }

  #isWanted(board: Board): boolean {
    const { show, isPaused } = board.island;
    if (this.#openedBy === 'keyboard') return true;
    const isDue = show === 'always' || this.#openedBy || this.#held || callingRow(board);
    return Boolean(isDue) && show !== 'never' && !isPaused && !this.#shell.isScreenTaken();
  }

  #render(): void {
    const [shell, board, now] = [this.#shell, this.#board, this.#shell.now()];
    shell.refreshIn(Math.max(0, Math.min(CLOCK_MS, this.#settlesAt - now)));
    // Its place is kept while its monitor is away.
    const own = this.#place && shell.monitorAt(this.#place);
    const monitor = own ?? shell.monitorAt();
    if (!board || !monitor || !this.#isWanted(board)) {
      this.#shown = this.#openedBy = this.#held = this.#hover = undefined;
      this.#isPointedAt = false;
      this.#arrivals.clear();
      return shell.hide();
    }

    const { area, scale } = monitor;
    this.#first = this.#openedBy ? clamp(this.#first, 0, board.rows.length - 1) : 0;
    const layout = layOut(board, {
      now,
      isOpen: this.#openedBy !== undefined,
      first: Math.round(this.#first),
      room: area.height / scale - 2 * EDGE,
      palette: paletteOf(shell.theme()),
      widthOf: (character, font) => shell.widthOf(character, font, scale),
      hover: this.#hover,
      focus: this.#openedBy === 'keyboard' ? this.#focus : undefined,
    });
    const place = (own && this.#place) ?? usualPlace(monitor)!;
    const [width, height] = [layout.body.width * scale, layout.body.height * scale];
    const at = {
      x: Math.round(clamp(place.x - width / 2, area.x, area.x + area.width - width) - MARGIN * scale),
      y: Math.round(clamp(place.y, area.y, area.y + area.height - height) - MARGIN * scale),
    };
    this.#arrivals = new Map(
      layout.controls.map(({ id, box }) => {
        const [spot, last] = [`${at.x + box.x * scale} ${at.y + box.y * scale}`, this.#arrivals.get(id)];
        return [id, last?.spot === spot ? last : { spot, time: now }];
      }),
    );
    this.#shown = { layout, at, scale };
    shell.show(layout, at, scale);
  }
}

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(value, most));

const usualPlace = (monitor: Monitor | undefined): Point | undefined =>
  monitor && { x: monitor.area.x + monitor.area.width / 2, y: monitor.area.y + EDGE * monitor.scale };
