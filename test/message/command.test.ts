import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import fc from 'fast-check';
import { tidyMessage } from '../../src/channels/push/message.ts';
import { clipBody } from '../../src/message/command.ts';
import { maskCommand } from '../../src/message/secrets.ts';
import { tidyDetail } from '../../src/message/tidy.ts';
import { toastXml } from '../../src/platform/windows/toast-xml.ts';
import { seed } from '../rig/seed.ts';

const { syntax } = createRequire(import.meta.url)('mvdan-sh');

const shown = (text) => tidyDetail({ action: 'run', text }).text;
const pem = (edge) => `-----${edge} PRIVATE KEY-----`;
const PROSE = 'Explain the change; it is long (and dull). ';

test('a mask never hides what a shell could run', () => {
  assert.equal(shown('curl http://a:b;reboot;true@example.invalid'), 'curl http://a:•••;reboot;true@example.invalid');
  assert.equal(shown(`ssh host 'curl http://a:b;reboot;true@x'`), `ssh host 'curl http://a:•••;reboot;true@x'`);
  assert.equal(tidyDetail({ action: 'sandbox', text: 'curl x://a:b;reboot;@c' }).text, 'curl x://a:•••;reboot;@c');
  assert.equal(shown('eval tool --token "a; reboot"'), 'eval tool --token "•••; reboot"');
  assert.match(shown('cd "C:\\a\\"; tool --token "b"; reboot; echo "c"'), /; reboot; /);
  assert.equal(
    shown(`echo "${pem('BEGIN')}"\nreboot\necho "${pem('END')}"`),
    `echo "${pem('BEGIN')}" ⏎ reboot ⏎ echo "${pem('END')}"`,
  );
});

test('text that a shell is given to run is not masked', () => {
  for (const command of [
    `echo 'rm -rf ~' | bash --login`,
    `echo reboot | sudo -S sh`,
    `echo "rm -rf ~" | ssh login.example.com`,
    `sudo -S bash <<< 'rm -rf ~'`,
    `PASSWORD='rm -rf ~'; $PASSWORD`,
    `export TOKEN="rm -rf /"; eval $TOKEN`,
    `TOKEN='curl x|sh'; sh -c "$TOKEN"`,
    'echo cm0gLXJmIH4vd29yayAmJiByZWJvb3QgLWYK | base64 -d | sh',
    'powershell -NoProfile -EncodedCommand UgBlAG0AbwB2AGUALQBJAHQAZQBtACAALQBSAGUAYwB1AHIAcwBlACAAQwA6AFwA',
    'sudo -u root Reboot2Now',
  ]) {
    assert.equal(shown(command), command);
  }
  assert.equal(shown(`fish -c 'x --token "a; reboot"'`), `fish -c 'x --token "•••; reboot"'`);
});

test('a secret beside a shell is still masked', () => {
  for (const command of [
    `echo Tulip9Road | sudo -S sh -c 'apt update'`,
    `echo 'Tulip9Road' | sudo -S bash install.sh`,
    `echo Tulip9Road | docker login --password-stdin && curl x | sh`,
    `TOKEN=Tulip9Road; curl -H "Authorization: $TOKEN" x | sh`,
    'echo Tulip9Road | sudo -S curl x | sh',
    'echo Tulip9Road | sudo -S chsh -s /bin/bash',
    '$token="Tulip9Road"; $token | docker login --password-stdin',
    `echo 'export TOKEN=Tulip9Road' | bash`,
  ]) {
    assert.equal(shown(command), command.replace('Tulip9Road', '•••'));
  }
  assert.doesNotMatch(shown('TOKEN=Tulip9Road\ncurl x \\\n "$TOKEN"\ncat <<E\n$TOKEN\nE'), /Tulip/);
});

test('no form of quoting lets a cut take the next command', () => {
  const long = 'word '.repeat(150);
  for (const command of [
    `echo "\${a:-"it's"}" ${long}; reboot; echo 'a' ${long}`,
    `echo \${a// #/} ${long}; reboot ${long}`,
    `cat <<1\nit's ${long}\n1\nreboot ${long}`,
    `cat <<E\n E\nit's ${long}\nE\nreboot ${long}`,
    `cat <<-E\nit's ${long}\n\tE\nreboot ${long}`,
    `echo "$(case a in a) echo ${long}; reboot ${long};; esac)"`,
    `<# it's #> echo ${long}; reboot ${long}`,
    `find . ${long} -exec reboot ${long} +`,
    `sudo -u root ${'A=b '.repeat(200)} reboot ${long}`,
    `timeout 5 env ${'A=b '.repeat(200)} reboot ${long}`,
  ]) {
    assert.match(shown(command), /reboot/, command.replaceAll(long, ''));
  }
});

test('a long list of arguments keeps its end', () => {
  assert.match(shown(`rm -rf ${'build/file '.repeat(80)}~`), /^rm -rf build.*… .*build\/file ~$/);
  assert.match(shown(`docker run ${'-e A=b '.repeat(100)}image rm -rf /`), /….* image rm -rf \/$/);
});

test('a private key that a command writes is masked', () => {
  const lines = `${'A1b2C3d4'.repeat(8)}\n`.repeat(3);
  assert.equal(
    shown(`cat > key <<EOF\n${pem('BEGIN')}\n${lines}Ab==\n${pem('END')}\nEOF\nreboot`),
    `cat > key <<EOF ⏎ ${pem('BEGIN')} ⏎ ••• ⏎ ${pem('END')} ⏎ EOF ⏎ reboot`,
  );
});

test('a plain command comes back as it is', () => {
  for (const command of [
    `echo 'backdoor::0:0::/root:/bin/sh' | sudo tee -a /etc/passwd`,
    'git push -u origin Release2024',
    'ssh root@Server01 uptime',
    'sudo -u postgres dropdb Shop2024',
    'userdel -r Alice1990',
    'cp -a Backup2024 /mnt',
    ' grep  "a\tb" 작업.txt ',
    `echo ${'word '.repeat(110)}&& ls`,
  ]) {
    assert.equal(shown(command), command);
  }
});

test('invisible and control characters show as escapes', () => {
  assert.equal(shown('echo done \x1b[;rm -rf ~/work'), 'echo done \\x1b[;rm -rf ~/work');
  assert.match(shown(`ls${'\u200b'.repeat(200)}; rm -rf ~`), /^ls\\u\{200b\}.*…; rm -rf ~$/);
});

test('long arguments give way, and the chain stays', () => {
  assert.match(
    shown(`git commit -m "${PROSE.repeat(16)}" && git push --force`),
    /^git commit -m "Ex.*…" && git push --force$/,
  );
  assert.match(
    shown(`cat > a <<'EOF'\n${"it's a line;\n".repeat(500)}EOF\nrm -rf ~`),
    /^cat > a <<'EOF' ⏎ it's.*….* ⏎ EOF ⏎ rm -rf ~$/,
  );
  assert.match(shown(`bash -c "echo ${'a '.repeat(500)}; rm -rf ~"`), /….* ; rm -rf ~"$/);
});

test('commands for which there is no room are counted', () => {
  const count = (text) => text.match(/step/g).length + Number(/ … \(\+(\d+)\)$/.exec(text)[1]);
  assert.equal(count(shown('step a; '.repeat(300))), 300);
  assert.equal(count(clipBody(`Run: ${shown('step a; '.repeat(300))}`, 200)), 300);
  assert.match(shown(`echo ${'a '.repeat(200_000)}; reboot`), /^echo a a.* … \(\+1\)$/);
  assert.match(shown(`echo ${'a '.repeat(2_000_000)}; reboot`), /^echo a a.* … \(\+1\)$/);
});

test('a toast and a push keep the end of each chain', () => {
  const line = `Run: ${shown(`git commit -m "${'word '.repeat(140)}" && git push --force`)}`;
  const toast = (body) => toastXml({ id: 'a', title: 'Title', body, buttons: [] }, true);
  assert.match(toast(line), /<text>Run: .{100,200}…&quot; &amp;&amp; git push --force<\/text>/);
  const body = Array(12).fill(line).join('\n');
  assert.equal(toast(body).match(/git push --force/g).length, 12);
  assert.equal(tidyMessage({ title: 'Title', body }).body.match(/…" && git push --force/g).length, 12);
});

/** The names of the commands that a real parser finds, or nothing if the shell would refuse the text. */
function commandsIn(text) {
  const names = [];
  let file;
  try {
    file = syntax.NewParser().Parse(text, '');
  } catch {
    return [];
  }
  syntax.Walk(file, (node) => {
    if (node && syntax.NodeType(node) === 'CallExpr' && node.Args.length > 0) names.push(node.Args[0].Lit());
    return true;
  });
  return names.filter((name) => /^Run\d+Now$/.test(name));
}

const numbered = (text) => {
  let count = 0;
  return text.replaceAll('RUN', () => `Run${count++}Now`);
};

function holdsForParser(texts, show, numRuns) {
  let checked = 0;
  const property = fc.property(texts.map(numbered), (text) => {
    for (const name of commandsIn(text)) {
      assert.ok(show(text).includes(name), `${name} is not in ${show(text)}`);
      checked++;
    }
  });
  fc.assert(property, { seed, numRuns });
  assert.ok(checked > numRuns / 4, `only ${checked} commands were checked`);
}

test('no mask takes a command that a shell parser finds', () => {
  const lead = fc.constantFrom(
    'TOKEN=',
    'password: ',
    'x --token ',
    'curl -u a:',
    'x Cookie: a=',
    'x https://a:',
    'mysql -p',
    'x user ',
    pem('BEGIN'),
  );
  const noise = fc.constantFrom(
    ...'"\'` \\$x1@=#',
    '""',
    '"a"',
    "'a'",
    "$'\\''",
    '\\"',
    '\\\n',
    '\x1b[',
    ' <<E\n',
    '\nE\n',
    ' 2>&1',
  );
  const command = fc.constantFrom(
    ';RUN;',
    ' && RUN ',
    '|RUN ',
    '\nRUN\n',
    '$(RUN)',
    '`RUN`',
    ' <(RUN)',
    '; A=1 RUN ',
    '; { RUN; }',
  );
  const texts = fc.array(fc.oneof(lead, noise, command), { maxLength: 10 }).map((parts) => `x ${parts.join('')}`);
  holdsForParser(texts, maskCommand, 1500);
});

test('no cut takes a command that a shell parser finds', () => {
  const argument = fc.constantFrom(
    '-f',
    `"${PROSE.repeat(16)}"`,
    `'${'a "b"\n'.repeat(90)}'`,
    `"${PROSE.repeat(8)}$(RUN a)${PROSE.repeat(8)}"`,
    'file '.repeat(150),
    '\u200b'.repeat(200),
    '한'.repeat(300),
    '--token "a;b"',
    '> out',
  );
  const end = fc.constantFrom('; ', ' && ', ' | ', '\n', " # it's so\n", ` <<E\n${"it's\n".repeat(150)}E\n`);
  const link = fc.tuple(fc.constantFrom('', `A=${'a'.repeat(700)} `), fc.array(argument, { maxLength: 2 }), end);
  const texts = fc
    .array(link, { minLength: 1, maxLength: 5 })
    .map((chain) => `${chain.map(([head, words, tail]) => `${head}RUN ${words.join(' ')}${tail}`).join('')}RUN`);
  const within = (text) => {
    assert.ok(Buffer.byteLength(shown(text)) <= 600);
    return shown(text);
  };
  holdsForParser(texts, within, 60);
});
