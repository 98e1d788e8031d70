// The rig's own Win32 calls. They share nothing with src/, so that a fault there cannot hide itself.
const koffi = require('koffi');

const user32 = koffi.load('user32.dll');
const kernel32 = koffi.load('kernel32.dll');
koffi.alias('HANDLE', 'intptr_t');

const WindowClass = koffi.struct('WindowClass', {
  style: 'uint32',
  procedure: 'HANDLE',
  extraBytes: 'int64',
  instance: 'HANDLE',
  icon: 'HANDLE',
  cursor: 'HANDLE',
  background: 'HANDLE',
  menu: 'str16',
  name: 'str16',
});
const ProcessEntry = koffi.struct('ProcessEntry', {
  size: 'uint32',
  usage: 'uint32',
  pid: 'uint32',
  heap: 'uintptr_t',
  module: 'uint32',
  threads: 'uint32',
  parent: 'uint32',
  priority: 'int32',
  flags: 'uint32',
  name: koffi.array('char16', 260, 'String'),
});

const RegisterClass = user32.func('RegisterClassW', 'uint16', [koffi.pointer(WindowClass)]);
const CreateWindow = user32.func(
  'HANDLE CreateWindowExW(uint32, str16, str16, uint32, int, int, int, int, HANDLE, HANDLE, HANDLE, HANDLE)',
);
const PeekMessage = user32.func('int PeekMessageW(void *, HANDLE, uint32, uint32, uint32)');
const DispatchMessage = user32.func('intptr_t DispatchMessageW(void *)');
const SetWindowLong = user32.func('intptr_t SetWindowLongPtrW(HANDLE, int, intptr_t)');
const SetParent = user32.func('HANDLE SetParent(HANDLE, HANDLE)');
const ShowWindow = user32.func('int ShowWindow(HANDLE, int)');
const IsIconic = user32.func('int IsIconic(HANDLE)');
const GetAncestor = user32.func('HANDLE GetAncestor(HANDLE, uint32)');
const GetForegroundWindow = user32.func('HANDLE GetForegroundWindow()');
const SetForegroundWindow = user32.func('int SetForegroundWindow(HANDLE)');
const SetWindowText = user32.func('int SetWindowTextW(HANDLE, str16)');
const FindWindow = user32.func('HANDLE FindWindowExW(HANDLE, HANDLE, str16, str16)');
const GetWindowText = user32.func('int InternalGetWindowText(HANDLE, void *, int)');
const GetWindowRect = user32.func('int GetWindowRect(HANDLE, void *)');
const GetWindowProcess = user32.func('uint32 GetWindowThreadProcessId(HANDLE, void *)');
const IsWindowVisible = user32.func('int IsWindowVisible(HANDLE)');
const SendKey = user32.func('void keybd_event(int, int, int, int)');
const GetModuleHandle = kernel32.func('HANDLE GetModuleHandleW(str16)');
const GetProcAddress = kernel32.func('HANDLE GetProcAddress(HANDLE, str)');
const GetConsoleWindow = kernel32.func('HANDLE GetConsoleWindow()');
const GetConsoleTitle = kernel32.func('uint32 GetConsoleTitleW(void *, uint32)');
const SetConsoleTitle = kernel32.func('int SetConsoleTitleW(str16)');
const CreateSnapshot = kernel32.func('HANDLE CreateToolhelp32Snapshot(uint32, uint32)');
const FirstProcess = kernel32.func('int Process32FirstW(HANDLE, _Inout_ ProcessEntry *)');
const NextProcess = kernel32.func('int Process32NextW(HANDLE, _Inout_ ProcessEntry *)');
const CloseHandle = kernel32.func('int CloseHandle(HANDLE)');

const WS_OVERLAPPEDWINDOW = 0x00cf0000;
const WS_VISIBLE = 0x10000000;
const WS_POPUP = 0x80000000;
const GWLP_HWNDPARENT = -8;
const GWL_STYLE = -16;
const GA_ROOTOWNER = 3;
const SW_MINIMIZE = 6;
const SW_RESTORE = 9;
const VK_SHIFT = 0x10;
const KEYEVENTF_KEYUP = 2;
const PM_REMOVE = 1;
const TH32CS_SNAPPROCESS = 2;

// Wine starts explorer.exe for the first process to need a desktop, and it would hold that one's pipes for ever.
user32.func('HANDLE GetDesktopWindow()')();

const message = Buffer.alloc(64);

function windowsOfClass(className, parent = 0) {
  const found = [];
  for (let window = 0; (window = FindWindow(parent, window, className, null));) {
    const [text, rect, pid] = [Buffer.alloc(2048), new Int32Array(4), new Uint32Array(1)];
    GetWindowRect(window, rect);
    GetWindowProcess(window, pid);
    found.push({
      window,
      pid: pid[0],
      name: text.toString('utf16le', 0, 2 * GetWindowText(window, text, text.length / 2)),
      isVisible: IsWindowVisible(window) !== 0,
      x: (rect[0] + rect[2]) >> 1,
      y: (rect[1] + rect[3]) >> 1,
      children: windowsOfClass(null, window),
    });
  }
  return found;
}

module.exports = {
  windowsOfClass,
  createWindow(name, title) {
    const instance = GetModuleHandle(null);
    RegisterClass({ name, instance, procedure: GetProcAddress(GetModuleHandle('user32.dll'), 'DefWindowProcW') });
    const window = CreateWindow(0, name, title, WS_OVERLAPPEDWINDOW | WS_VISIBLE, 40, 40, 400, 300, 0, 0, instance, 0);
    if (!window) throw new Error(`Cannot create a window of class ${name}`);
    return window;
  },
  /** As in Windows Terminal: the console's window becomes a hidden pop-up that `window` owns. */
  ownConsole(window) {
    SetWindowLong(GetConsoleWindow(), GWL_STYLE, WS_POPUP);
    // Wine's is message-only, and only a top-level window can have an owner.
    SetParent(GetConsoleWindow(), 0);
    SetWindowLong(GetConsoleWindow(), GWLP_HWNDPARENT, window);
    if (GetAncestor(GetConsoleWindow(), GA_ROOTOWNER) !== window) throw new Error("Cannot own the console's window");
  },
  pumpMessages() {
    while (PeekMessage(message, 0, 0, 0, PM_REMOVE)) DispatchMessage(message);
  },
  raise(window) {
    if (IsIconic(window)) ShowWindow(window, SW_RESTORE);
    SetForegroundWindow(window);
  },
  showTab: (window) => void setInterval(() => SetWindowText(window, module.exports.title()), 30),
  touchKeyboard: () => SendKey(VK_SHIFT, 0, KEYEVENTF_KEYUP, 0),
  minimise: (window) => void ShowWindow(window, SW_MINIMIZE),
  isMinimised: (window) => IsIconic(window) !== 0,
  frontWindow: () => GetForegroundWindow(),
  setTitle: (title) => void SetConsoleTitle(title),
  title() {
    const text = Buffer.alloc(2048);
    return text.toString('utf16le', 0, 2 * GetConsoleTitle(text, text.length / 2));
  },
  processes() {
    const snapshot = CreateSnapshot(TH32CS_SNAPPROCESS, 0);
    const entry = { size: koffi.sizeof(ProcessEntry) };
    const list = [];
    for (let found = FirstProcess(snapshot, entry); found; found = NextProcess(snapshot, entry)) {
      list.push({ pid: entry.pid, parent: entry.parent, name: entry.name });
    }
    CloseHandle(snapshot);
    return list;
  },
};
