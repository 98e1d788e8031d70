// Windows Script Host runs this for a click on a toast or in the Start menu, and starts Node with no console window.
/* global WScript, ActiveXObject */
var words = [];
for (var index = 0; index < WScript.Arguments.length; index++) words.push(WScript.Arguments(index));
var request = words.pop();
// Any program can open a toastbell: address, and one with a quote in it could add "settings" as an argument.
var isSettings = request === 'settings' && !/toastbell:/i.test(words.join());
var isAction = /^toastbell:\/\/((focus|snooze|review)\/[0-9a-f]{16}|answer\/[0-9a-f]{32})\/?$/.test(request);
if (!isSettings && !isAction) WScript.Quit(2);

var shell = new ActiveXObject('WScript.Shell');
var bin = WScript.ScriptFullName.replace(/\\[^\\]*$/, '');
// Run would expand a % in the path. Otherwise Node starts elsewhere, as a working folder cannot be uninstalled.
if (/%/.test(bin)) {
  shell.CurrentDirectory = bin;
  bin = '.';
}
shell.Run('"' + bin + '\\node.exe" "' + bin + (isSettings ? '\\toastbell.cjs" ' : '\\click.cjs" ') + request, 0, false);
