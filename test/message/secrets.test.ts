import assert from 'node:assert/strict';
import { test } from 'node:test';
import { maskCommand, maskSecrets } from '../../src/message/secrets.ts';

// Put together here, so that secret scanners do not take them for real.
const RANDOM = 'A1b2C3d4'.repeat(5);
const PREFIXES = ['ghp_', 'github_pat_', 'glpat-', 'sk-', 'sk-ant-api03-', 'sk_live_', 'xoxb-', 'AIza', 'npm_', 'hf_'];
const pem = (edge) => `-----${edge} RSA PRIVATE KEY-----`;

/** «Marked» parts are masked, and everything else stays. */
const cases = {
  'known tokens': [
    ...PREFIXES.map((prefix) => `echo «${prefix}${RANDOM}» > file`),
    `id «AKIA${'A1B2'.repeat(4)}», jwt «eyJ${RANDOM}.eyJ${RANDOM}.${RANDOM}».`,
    `"line\\n«ghp_${RANDOM}»"`,
  ],
  'passwords that only their place gives away': [
    'echo «pw» | sudo -S ls; echo y | sudo tee x',
    `psql -c "ALTER USER a WITH PASSWORD '«pw»'"`,
    'echo «pw» | docker login -u me --password-stdin; echo -n "«a b»" | npx wrangler secret put NAME',
    `printf '%s' '«pw»' | gh auth login --with-token; echo '«root:pw»' | sudo chpasswd; sudo -S ls <<< "«pw»"`,
    `mysql -e "CREATE USER a IDENTIFIED WITH mysql_native_password BY '«pw»'"`,
    'gh secret set NAME --body «pw»; az keyvault secret set --name a --value «pw»; aws ssm put-parameter --value «pw»',
    'twine upload -p «pw» a; signtool sign /p «pw» a.exe; dotnet nuget push a -k «Pack4geKey»; cargo login «Crat3sLogin»',
    'ssh-keygen -N "«pw»" -f a; ldapsearch -w «pw»; htpasswd -bc .htpasswd bob «pw»; redis-cli AUTH «pw»',
    'http -a me:«pw» example.com; smbclient -U me%«pw» //a/b; sqlplus me/«pw»; net use Z: /user:me «pw» /p:no',
    `python -c "get(url, auth=('me', '«pw»')); HTTPBasicAuth('me', '«pw»'); get(url, auth=('me', pw))"`,
    'mvn -Dsonar.login=«abc» verify; HASH_SALT=«abc» SALT_ROUNDS=10 DB_PASSWORD=«a{b}c» make',
    'net user bob «pw» /add; net user bob /delete',
    'toastbell config set push.ntfy.url «https://example.com/topic»',
  ],
  'a value that looks secret, after loose wording': [
    'Log in as `admin` with password `«P@ssw0rd!»`. I set the password to «admin123». Your password is: «Adm_1234»',
    'Your API key: «a1b2c3d4e5f6g7h8». I set `JWT_SECRET` to `«s3cr3t»`.',
    'The password is **«abc123»**, and the other password is «dev_pass_1».',
    '비밀번호: «admin123», 암호는 `«admin123»`입니다.',
    'netlify env:set API_KEY «abcdef12345»; set -gx GH_TOKEN «abcdef12345»; git config github.token «abcdef12345»',
    'Set-Item Env:API_KEY -Value «abcdef12345»; setx "API_KEY" "«abcdef12345»"',
    'nmcli dev wifi connect Home password «hunter22»; echo "<password>«hunter22»</password>"',
    `KEY=«${RANDOM}» openaiKey=«${RANDOM}» tool --deploy-key «${RANDOM}»`,
  ],
  headers: [
    'curl --header "x-api-key:«abc»" --oauth2-bearer «abc» example.com',
    'curl -H "Authorization: Bearer «abc»" https://example.com',
    "curl -H 'Authorization: Basic «dXNlcjpwdw==»' -H 'X-Api-Key: «abc»' -H PRIVATE-TOKEN:«abc» example.com",
    'irm -Headers @{ Authorization = "Bearer «abc»" }',
    'curl -H "Cookie: «sid=abc; theme=dark»" example.com',
    'Sent Bearer «abc123def456» to it',
  ],
  URLs: [
    `psql 'postgres://me:«a(b»@db/shop'; app -dsn "root:«pw»@tcp(db:3306)/shop"`,
    'psql postgres://me:«p/ss@w0rd»@db/shop',
    'npm i https://me:«pw»@example.com/@scope/name redis://:«pw»@cache',
    `git clone https://«${RANDOM}»@example.com/a.git`,
    'curl "https://example.com/?q=1&access_token=«abc»&key=«abc»&sig=«a%2B»&page=2"',
    'https://hooks.slack.com/services/«T0/B0/abc» https://discord.com/api/webhooks/«1/abc»',
  ],
  flags: [
    'tool --password «hunter2» --token=«abc» --api-key "«a b»" -ClientSecret «abc» /password:«abc» --verbose',
    "curl -s \\\n  -u me:«hunter2» example.com; curl --user 'me:«a;b»' example.com",
    'mysql -u root -p«hunter2» shop && mkdir -pv out',
    'sshpass -p «hunter2» ssh -p 22 host',
    'openssl rsa -passin pass:«hunter2» -in key.pem',
    'docker login -u me -p «hunter2»; redis-cli -a «hunter2» ping',
  ],
  assignments: [
    `docker run -e "SA_PASSWORD=«a b»" -e "SA_PASSWORD=«<Strong@Passw0rd>»" --env 'SA_PASSWORD=«strong(!)pw»' db`,
    "PGPASSWORD='«$uperSecret»' DBPASS=«abc» tool --secret-string «abc» --requirepass «abc»",
    'export GITHUB_TOKEN=«abc» PGPASSWORD=\'«p;a&s|s»\' STRIPE_KEY="«a\\"b»" DB_PASSWORD_PROD=«abc»',
    'set "API_KEY=«a b»" && setx API_KEY «abc»',
    "$env:GEMINI_API_KEY = '«abc»'; $password=\"«abc»\"; [Environment]::SetEnvironmentVariable('TOKEN', '«abc»', 'User')",
    "ConvertTo-SecureString '«a b»' -AsPlainText; ConvertTo-SecureString -AsPlainText -Force -String «abc»",
    "'«abc»' | ConvertTo-SecureString -AsPlainText",
    'aws configure set aws_secret_access_key «/Kx+abc»; npm config set //example.com/:_authToken «abc»',
    '{"user":"me","password":"«a b»","apiKey": "«abc»","token":«123»}',
    'curl -d "{\\"password\\":\\"«abc»\\"}" example.com',
    'db:\n  password: «swordfish»\n  client_secret: «abc» # old\naws_secret_access_key = «abc»',
    'Server=db;User Id=me;Pwd=«abc»;AccountKey=«a/b==»;Encrypt=true',
    '**Password:** `«hunter2»`, or the password is «hunter2».',
  ],
  'private keys': [
    `a ${pem('BEGIN')}\nProc-Type: 4,ENCRYPTED\n\n«${RANDOM}\nabc=»\n${pem('END')} b`,
    `{"key": "${pem('BEGIN')}\\n«${RANDOM}»\\n«Abcd»\\n${pem('END')}\\n"}`,
    `cut short: ${pem('BEGIN')}\n«${RANDOM}\nAb1c»`,
  ],
  'a long random token': [
    'tunnel run «u8Kq2ZxW7pLm4VbN9cRt5YhJ» && curl https://example.com/v2/«Hs7dK2mQx9LpR4vTb8Nc3WzY»/blocks',
    'The deploy key is now «7c1e9b4a2f6d8035e1a7c9b3d5f20486».',
  ],
  'a credential beside a user name': [
    'broker add_user shop «Tr0mbone77»; db-shell -u neo -p «opensesame»; ftp-sync -u me,«Upl0adNow» host',
    'Sign in as ops@example.com / «Winter#2031» and change it.',
    '| User | Password |\n|---|---|\n| admin | `«letmein»` |',
    '계정은 admin / «Bada2031!» 입니다.',
  ],
  'a value after a sentence about a password': [
    'The password for the staging database is `«blue-otter-lamp»`. The PIN is «482913».',
    'I reset the password of the new user to «sunrise2031».',
    '임시 비밀번호는 «Gaeul2031!»입니다.',
  ],
  'the rest of a command': [
    'TOKEN=«x»; rm -rf /',
    'TOKEN=«x»&&rm -rf /',
    `echo "a"; x --password "«a;b c»" --token '« d|e & f»'; rm -rf /`,
    'TOKEN=«x»\nrm -rf /',
    'TOKEN= rm -rf /',
    'sh -c "TOKEN=«x» rm -rf /"; sh -c "TOKEN=«x»;reboot"',
    'TOKEN=$(rm -rf /) SECRET=`reboot` PASSWORD="$(rm -rf /)"',
    'TOKEN=«x»$(rm -rf /) SECRET="«x»$(rm -rf /)"',
    'TOKEN=$(API_KEY=«x» fetch)',
    'echo "token="; rm -rf "$dir"',
    'echo "token="«x»; rm -rf /; echo ""',
    'read -p "Password: " p; rm -rf "$dir"',
    '$token = Remove-Item -Recurse C:\\',
    'curl -H Cookie:«a=b»; rm -rf /',
    `echo ${pem('BEGIN')}\nrm -rf /\necho ${pem('END')}`,
  ],
  'what is no secret': [
    "Unexpected token: '}' in a.json. Invalid token: expired",
    'The password is SHA-256 hashed. Moved the token to Base64URL, and auth to OAuth2.0.',
    'kubectl delete secret db-creds-v2; git log -S token 3f78685; aws s3api delete-object --key Backups/Prod2024.tar.gz',
    'npm i next-auth @auth/core@0.34.2 jsonwebtoken bcrypt@5.1.1; docker run auth:20240101abc; mv src/auth src/AuthV2',
    'echo start && cat a | docker login --password-stdin; echo y | npx playwright install --with-deps',
    'TOKEN="<your token>"',
    'Fixed the login in commit 3f786850e387550fdab836ed7e6dc881de23001b, in UserServiceV2 and OAuth2Client.',
    'docker pull app@sha256:9b2a6c1e7d3f5048a1c9e7b3d5f2048c6e1a7c9b3d5f20486e1a7c9b3d5f2048',
    'AbstractSingletonProxyFactoryBean2 useS3MultipartUploadV2Handler kubectl logs auth-7d9f8b6c5d-x2k4q',
    'The password is hashed with Argon2id. I renamed the password field to `passwordHash`.',
    'git show 3f786850e387550fdab836ed7e6dc881de23001b 1f5b7c47-b47e-41c0-9417-a39a84de8a7c',
    'mkdir -p a/b && ssh -p 22 host && docker run -u 1000:1000 --name mysql -p3306:3306 mysql',
    'mysql -u root -p shop; docker login --password-stdin example.com; psql --no-password shop',
    'TOKEN=$TOKEN SECRET="${SECRET}" API_KEY=%API_KEY% --token $env:TOKEN -H "Authorization: Bearer $TOKEN"',
    'PWD=/home/me TOKEN_FILE=token.txt GOOGLE_APPLICATION_CREDENTIALS=C:\\keys\\a.json PATH=bin',
    'author=me tokenizer=bpe keyboard=us max_tokens=100 bypass=1 key=name --sort-key date',
    'the token expired. Fixed the password reset: it works. Checked the token: it is valid.',
    'All tests pass: 12 of 12. Uses Bearer authentication.',
    'const token = getToken(); if (password == other) login({ password: string, secret: process.env.S })',
    'http://localhost:3000/@me https://me:$PASSWORD@example.com git@example.com:a/b.git',
    'npm run token:refresh; cat src/auth/token.ts:12 task-list-of-things-to-do-2024 sk-learn-compatible-estimator',
  ],
};

for (const [name, texts] of Object.entries(cases)) {
  test(name, () => {
    const expected = texts.map((text) => text.replace(/«[^»]*»/g, '•••'));
    const mask = name === 'the rest of a command' ? maskCommand : maskSecrets;
    const masked = texts.map((text) => mask(text.replace(/[«»]/g, '')));
    assert.deepEqual(masked, expected);
    assert.deepEqual(masked.map(mask), expected, 'masking twice changes nothing');
  });
}

test('colour codes do not hide a secret', () => {
  assert.equal(maskSecrets(`\x1b[31mTOKEN\x1b[0m=abc \x1b[1mghp_${RANDOM}`), 'TOKEN=••• •••');
});

// A pattern that is quadratic would not finish these, and one that recurses would throw.
test('megabytes of near misses and endless values', () => {
  const end = '\n; TOKEN=';
  for (const unit of [
    'a',
    ' ',
    'eyJ-',
    'sk-',
    '://a:',
    'token',
    'token=',
    'token=/a/',
    'curl "',
    'token=";',
    "'a",
    'key 1',
    'echo ',
    'a:',
    ' -u a',
    'password is ',
    'Ab1cde ',
    pem('BEGIN'),
  ]) {
    assert.ok(maskSecrets(`${unit.repeat(1_000_000 / unit.length)}${end}abc`).endsWith(`${end}•••`), unit);
  }
  for (const lead of ['ghp_', 'TOKEN=', 'password: "']) {
    assert.equal(maskSecrets(lead + 'A'.repeat(8_000_000)), `${lead === 'ghp_' ? '' : lead}•••`);
  }
});
