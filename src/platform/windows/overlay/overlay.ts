// A window without a frame, above all others, that takes the keyboard only when told to.
import { type Control, type Input, type Point, type Scene, scaled } from '../../scene.ts';
import { type Handle, handles, win32, windowProcedure } from '../win32.ts';
import { bringToFront, frontWindow } from '../windows.ts';
import { draw } from './canvas.ts';
import { hotkeyCodes, inputOf, WM } from './messages.ts';

const SetProcessDpiAwarenessContext = win32('user32', 'int SetProcessDpiAwarenessContext(intptr_t context)');
const SetThreadDpiAwarenessContext = win32('user32', 'intptr_t SetThreadDpiAwarenessContext(intptr_t context)');
const RegisterClassW = win32('user32', 'uint16_t RegisterClassW(void *kind)');
const RegisterWindowMessageW = win32('user32', 'uint32_t RegisterWindowMessageW(str16 name)');
const ChangeWindowMessageFilterEx = win32(
  'user32',
  'int ChangeWindowMessageFilterEx(intptr_t window, uint32_t message, uint32_t action, void *)',
);
const LoadCursorW = win32('user32', 'intptr_t LoadCursorW(intptr_t module, intptr_t name)');
const CreateWindowExW = win32(
  'user32',
  'intptr_t CreateWindowExW(uint32_t extended, str16 kind, str16 name, uint32_t style, int, int, int, int, intptr_t parent, intptr_t, intptr_t, intptr_t)',
);
const DestroyWindow = win32('user32', 'int DestroyWindow(intptr_t window)');
const DefWindowProcW = win32(
  'user32',
  'intptr_t DefWindowProcW(intptr_t window, uint32_t message, intptr_t w, intptr_t l)',
);
const SetWindowLongPtrW = win32('user32', 'intptr_t SetWindowLongPtrW(intptr_t window, int index, intptr_t value)');
const SetWindowPos = win32(
  'user32',
  'int SetWindowPos(intptr_t window, intptr_t after, int, int, int, int, uint32_t flags)',
);
const SetWindowTextW = win32('user32', 'int SetWindowTextW(intptr_t window, str16 text)');
const SetFocus = win32('user32', 'intptr_t SetFocus(intptr_t window)');
const SetCapture = win32('user32', 'intptr_t SetCapture(intptr_t window)');
const ReleaseCapture = win32('user32', 'int ReleaseCapture()');
const TrackMouseEvent = win32('user32', 'int TrackMouseEvent(void *request)');
const SetTimer = win32('user32', 'intptr_t SetTimer(intptr_t window, intptr_t id, uint32_t ms, void *)');
const RegisterHotKey = win32('user32', 'int RegisterHotKey(intptr_t window, int id, uint32_t modifiers, uint32_t key)');
const UnregisterHotKey = win32('user32', 'int UnregisterHotKey(intptr_t window, int id)');
const GetMessageW = win32('user32', 'int GetMessageW(void *message, intptr_t window, uint32_t first, uint32_t last)');
const DispatchMessageW = win32('user32', 'intptr_t DispatchMessageW(void *message)');
const PostQuitMessage = win32('user32', 'void PostQuitMessage(int code)');
const EndMenu = win32('user32', 'int EndMenu()');
const SHAppBarMessage = win32('shell32', 'intptr_t SHAppBarMessage(uint32_t verb, void *data)');

const [PER_MONITOR_AWARE_V2, IDC_ARROW, GWLP_WNDPROC, HWND_TOPMOST] = [-4, 32512, -4, -1];
const [WS_POPUP, WS_CHILD, WS_VISIBLE, BS_OWNERDRAW] = [0x80000000, 0x40000000, 0x10000000, 0xb];
const [WS_EX_TOPMOST, WS_EX_TOOLWINDOW, WS_EX_LAYERED, WS_EX_NOACTIVATE] = [8, 0x80, 0x80000, 0x8000000];
const [SWP_IN_PLACE, SWP_NOZORDER, SWP_NOACTIVATE, SWP_SHOWWINDOW, SWP_HIDEWINDOW] = [3, 4, 0x10, 0x40, 0x80];
const [MA_NOACTIVATE, HTTRANSPARENT, TME_LEAVE, MOD_NOREPEAT] = [3, -1, 2, 0x4000];
const [ABM_NEW, ABM_REMOVE, MSGFLT_ALLOW] = [0, 1, 1];

export interface OverlayListener {
  onInput(input: Input): void;
  /** Another thread has called `wake`. */
  onWake(): void;
  onMenu(): void;
  /** The taskbar has started again, without our icon. */
  onNewTaskbar(): void;
}

export class Overlay {
  readonly window: Handle;
  readonly #listener: OverlayListener;
  readonly #procedure = windowProcedure(this.#handle.bind(this));
  readonly #taskbarCreated = RegisterWindowMessageW('TaskbarCreated');
  /** A button for each control, by its id. They are never seen: they are there for screen readers. */
  readonly #buttons = new Map<string, Handle>();
  #shown = '';
  #keyboardOwner: Handle = 0;

  constructor(className: string, listener: OverlayListener) {
    this.#listener = listener;
    // node.exe does not ask for this, and Windows would stretch and blur the window. The monitors' scales follow the
    // process's setting, which a compatibility option on node.exe can overrule, and the window follows the thread's.
    SetProcessDpiAwarenessContext(PER_MONITOR_AWARE_V2);
    SetThreadDpiAwarenessContext(PER_MONITOR_AWARE_V2);
    const name = Buffer.from(`${className}\0`, 'utf16le');
    RegisterClassW(handles(0, this.#procedure, 0, 0, 0, LoadCursorW(0, IDC_ARROW), 0, 0, name));
    const style = WS_EX_TOPMOST | WS_EX_TOOLWINDOW | WS_EX_LAYERED | WS_EX_NOACTIVATE;
    this.window = CreateWindowExW(style, className, '', WS_POPUP, 0, 0, 0, 0, 0, 0, 0, 0);
    if (!this.window) throw new Error('Windows would not make the window');
    // After a start from an elevated tab, Windows would keep the taskbar's messages from us.
    for (const message of [this.#taskbarCreated, WM.TRAY, WM.APPBAR])
      ChangeWindowMessageFilterEx(this.window, message, MSGFLT_ALLOW, null);
  }

  /** Blocks this thread until `close`. */
  run(): void {
    this.#appBar(ABM_NEW);
    for (const message = Buffer.alloc(48); GetMessageW(message, 0, 0, 0) > 0;) DispatchMessageW(message);
    this.#appBar(ABM_REMOVE);
    DestroyWindow(this.window);
  }

  close(): void {
    EndMenu();
    this.returnKeyboard();
    PostQuitMessage(0);
  }

  show(scene: Scene, at: Point, scale: number): void {
    const wanted = JSON.stringify([scene, at, scale]);
    if (wanted === this.#shown) return;
    draw(this.window, scene, at, scale);
    if (!this.#shown)
      SetWindowPos(this.window, HWND_TOPMOST, 0, 0, 0, 0, SWP_IN_PLACE | SWP_NOACTIVATE | SWP_SHOWWINDOW);
    this.#shown = wanted;
    SetWindowTextW(this.window, scene.name);
    this.#name(scene.controls, scale);
    if (frontWindow() === this.window) SetFocus(this.#buttons.get(scene.focus ?? '') ?? this.window);
  }

  hide(): void {
    if (this.#shown) SetWindowPos(this.window, 0, 0, 0, 0, 0, SWP_IN_PLACE | SWP_NOACTIVATE | SWP_HIDEWINDOW);
    this.#shown = '';
  }

  takeKeyboard(): void {
    if (frontWindow() !== this.window) this.#keyboardOwner = frontWindow();
    bringToFront(this.window);
  }

  returnKeyboard(): void {
    if (frontWindow() === this.window) bringToFront(this.#keyboardOwner);
  }

  /** Replaces the one timer. */
  refreshIn(ms: number): void {
    SetTimer(this.window, 1, ms, null);
  }

  /** False where another program has it. */
  setHotkey(hotkey: string): boolean {
    UnregisterHotKey(this.window, 1);
    if (!hotkey) return true;
    const [modifiers, key] = hotkeyCodes(hotkey);
    return RegisterHotKey(this.window, 1, modifiers | MOD_NOREPEAT, key) !== 0;
  }

  /** Windows tells an app bar when a program enters or leaves full screen. This one reserves no room. */
  #appBar(verb: number): void {
    SHAppBarMessage(verb, handles(48, this.window, WM.APPBAR, 0, 0, 0));
  }

  #name(controls: readonly Control[], scale: number): void {
    for (const [id, button] of this.#buttons)
      if (controls.every((control) => control.id !== id) && this.#buttons.delete(id)) DestroyWindow(button);
    for (const { id, name, box } of controls) {
      if (!this.#buttons.has(id)) {
        const style = WS_CHILD | WS_VISIBLE | BS_OWNERDRAW;
        this.#buttons.set(id, CreateWindowExW(0, 'Button', '', style, 0, 0, 0, 0, this.window, 0, 0, 0));
        // A button's own procedure would take the keyboard on a click.
        SetWindowLongPtrW(this.#buttons.get(id)!, GWLP_WNDPROC, this.#procedure);
      }
      const { x, y, width, height } = scaled(box, scale);
      SetWindowPos(this.#buttons.get(id)!, 0, x, y, width, height, SWP_NOZORDER | SWP_NOACTIVATE);
      SetWindowTextW(this.#buttons.get(id)!, name);
    }
  }

  #handle(window: Handle, message: number, word: number, long: number): number {
    const listener = this.#listener;
    // The first messages come while the window is being made.
    if (!this.window) return DefWindowProcW(window, message, word, long);
    const trayEvent = message === WM.TRAY ? Number(long) & 0xffff : 0;
    if (message === WM.MOUSEACTIVATE) return MA_NOACTIVATE;
    if (message === WM.NCHITTEST && window !== this.window) return HTTRANSPARENT;
    if (message === WM.MOUSEMOVE) TrackMouseEvent(handles(24 + TME_LEAVE * 2 ** 32, window, 0));
    if (message === WM.LBUTTONDOWN) SetCapture(window);

    const input = inputOf(message, Number(word), Number(long));
    if (input) listener.onInput(input);
    else if (message === WM.WAKE) listener.onWake();
    else if (message === WM.CLOSE) listener.onInput({ type: 'key', key: 'escape' });
    else if (message === WM.RBUTTONUP || trayEvent === WM.CONTEXTMENU) listener.onMenu();
    else if (message === WM.BUTTON_CLICK) {
      const [id] = [...this.#buttons].find(([, button]) => button === window) ?? [];
      if (id) listener.onInput({ type: 'invoke', id });
    } else if (message === this.#taskbarCreated) {
      this.#appBar(ABM_NEW);
      listener.onNewTaskbar();
    } else return DefWindowProcW(window, message, word, long);
    // This cancels a press, so it comes after the click.
    if (message === WM.LBUTTONUP) ReleaseCapture();
    return 0;
  }
}
