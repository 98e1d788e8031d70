// Windows Script Host runs this for a click on a toast, and starts Node with no console window.
/* global WScript, ActiveXObject */
var uri = WScript.Arguments(WScript.Arguments.length - 1);
if (!/^toastbell:\/\/(focus|snooze)\/[0-9a-f]{16}\/?$/.test(uri)) WScript.Quit(2);

// Relative names, as Run would expand a % in this folder's path.
var shell = new ActiveXObject('WScript.Shell');
shell.CurrentDirectory = WScript.ScriptFullName.replace(/\\[^\\]*$/, '');
shell.Run('.\\node.exe click.cjs ' + uri, 0, false);
