// A powershell.exe that differs from PowerShell 7 as 5.1 does, where toastbell can tell: it gives its name to the
// console, and a -Command passes arguments to programs the old way. PowerShell 7 in engine\ does the rest.
#include <windows.h>
#include <shlwapi.h>
#include <wchar.h>

#define LONGEST_LINE 32768

static wchar_t engine[MAX_PATH], line[LONGEST_LINE];

/** Where the text of a -Command begins. NULL where there is none, or it comes from stdin. */
static const wchar_t *commandIn(const wchar_t *args) {
  const wchar_t *flag = StrStrIW(args, L"-Command ");
  const wchar_t *text = flag ? flag + wcslen(L"-Command ") : NULL;
  return text && text[0] != L'-' ? text : NULL;
}

int wmain(void) {
  SetConsoleTitleW(L"Windows PowerShell");

  GetModuleFileNameW(NULL, engine, MAX_PATH);
  PathRemoveFileSpecW(engine);
  PathAppendW(engine, L"engine\\powershell.exe");
  const wchar_t *args = PathGetArgsW(GetCommandLineW()), *command = commandIn(args);
  wcscpy(line, L"powershell.exe ");
  wcsncat(line, args, command ? (size_t)(command - args) : wcslen(args));
  if (command) wcscat(wcscat(line, L"$PSNativeCommandArgumentPassing='Legacy'; "), command);

  // The engine ends with this process, and whatever the engine starts does not.
  HANDLE job = CreateJobObjectW(NULL, NULL);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_BREAKAWAY_OK | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);

  STARTUPINFOW startup;
  PROCESS_INFORMATION child;
  GetStartupInfoW(&startup);
  if (!CreateProcessW(engine, line, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child)) return 1;
  AssignProcessToJobObject(job, child.hProcess);
  WaitForSingleObject(child.hProcess, INFINITE);
  DWORD code = 1;
  GetExitCodeProcess(child.hProcess, &code);
  return (int)code;
}
