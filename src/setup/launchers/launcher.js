// Windows Script Host runs this for a click on a toast or in the Start menu, and starts Node with no console window.
/* global WScript, ActiveXObject */
var words = [];
for (var index = 0; index < WScript.Arguments.length; index++) words.push(WScript.Arguments(index));
var request = words.pop();
// Any program can open a toastbell: address, and one with a quote in it could add "settings" as an argument.
var isSettings = request === 'settings' && !/toastbell:/i.test(words.join());
if (!isSettings && !/^toastbell:\/\/(focus|snooze)\/[0-9a-f]{16}\/?$/.test(request)) WScript.Quit(2);

// Relative names, as Run would expand a % in this folder's path.
var shell = new ActiveXObject('WScript.Shell');
shell.CurrentDirectory = WScript.ScriptFullName.replace(/\\[^\\]*$/, '');
shell.Run('.\\node.exe ' + (isSettings ? 'toastbell.cjs ' : 'click.cjs ') + request, 0, false);
