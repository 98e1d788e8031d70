// Windows Script Host runs this for a click on a toast or in the Start menu. It hands a click to the notifier if one
// runs, and otherwise starts Node with no console window.
/* global WScript, ActiveXObject */
/* oxlint-disable no-unused-vars -- JScript has no catch without a name. */
var words = [];
for (var index = 0; index < WScript.Arguments.length; index++) words.push(WScript.Arguments(index));
var request = words.pop();
// Any program can open a toastbell: address, and one with a quote in it could add "settings" as an argument.
var isSettings = request === 'settings' && !/toastbell:/i.test(words.join());
var isAction = /^toastbell:\/\/((focus|snooze|review)\/[0-9a-f]{16}|answer\/[0-9a-f]{32})\/?$/.test(request);
if (!isSettings && !isAction) WScript.Quit(2);

var bin = WScript.ScriptFullName.replace(/\\[^\\]*$/, '');
if (isAction && isTakenByNotifier()) WScript.Quit(0);

var shell = new ActiveXObject('WScript.Shell');
// Run would expand a % in the path. Otherwise Node starts elsewhere, as a working folder cannot be uninstalled.
if (/%/.test(bin)) {
  shell.CurrentDirectory = bin;
  bin = '.';
}
shell.Run('"' + bin + '\\node.exe" "' + bin + (isSettings ? '\\toastbell.cjs" ' : '\\click.cjs" ') + request, 0, false);

// The click is an empty file, and whoever deletes that carries it out.
function isTakenByNotifier() {
  var files = new ActiveXObject('Scripting.FileSystemObject');
  var click = bin + '\\..\\clicks\\' + request.split('/').slice(2, 4).join('-');
  try {
    if (!files.FileExists(bin + '\\..\\address')) return false;
    files.CreateTextFile(click).Close();
  } catch (_) {
    return false;
  }
  // The notifier takes it within milliseconds, unless it has died or cannot raise the window.
  var deadline = new Date().getTime() + 300;
  while (files.FileExists(click) && new Date().getTime() < deadline);
  try {
    files.DeleteFile(click);
    return false;
  } catch (_) {
    return !files.FileExists(click);
  }
}
