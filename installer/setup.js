// The MSI runs "toastbell install" and "uninstall" through this, as node.exe alone would open a console window.
/* global WScript, ActiveXObject */
var shell = new ActiveXObject('WScript.Shell');
// Relative names, as Run would expand a % in this folder's path.
shell.CurrentDirectory = WScript.ScriptFullName.replace(/\\[^\\]*$/, '');
WScript.Quit(shell.Run('.\\node.exe dist\\cli.cjs ' + WScript.Arguments(WScript.Arguments.length - 1), 0, true));
