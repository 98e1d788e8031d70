import { UsageError, UserError } from '../../../system/errors.ts';
import { readSettings } from '../../../settings-files/settings-file.ts';
import type { Step } from '../../../setup/engine/step.ts';
import type { ApprovalList, Change } from '../../approvals.ts';
import { userSettingsFile } from '../paths.ts';
import { effectiveSetting, rulingLayer } from '../settings.ts';
import { approvalFindings } from './check.ts';
import { liftedDenial } from './denials.ts';
import { policyFile } from './files.ts';
import { readPolicy, type Rule, withoutRule, withRule } from './policy.ts';
import { riskOf } from './risk.ts';
import { policyStep } from './step.ts';
import { describeSubject, parseSubject, SHELL_TOOL } from './subject.ts';
import { MODE, NO_YOLO, switchStep } from './switches.ts';

export { removalSteps } from './step.ts';

export function list(): ApprovalList {
  // Throws where the file is broken, which would otherwise read as the defaults.
  readSettings(userSettingsFile(), 'comments');
  const { rules, otherRules } = readPolicy();
  const setting = ({ path }: typeof MODE | typeof NO_YOLO): unknown => effectiveSetting(path.join('.'), process.cwd());
  const mode = String(setting(MODE) ?? 'default');
  return { mode, yolo: setting(NO_YOLO) !== true, file: policyFile(), rules, otherRules, warnings: warnings() };
}

export const warnings = (): string[] => approvalFindings().map(({ message, fix }) => `${message} ${fix}`);

export const setMode = (mode: string): Change => setSwitch(MODE, mode, `Gemini CLI starts in ${mode} mode.`);

export const setYolo = (isOn: boolean): Change =>
  setSwitch(NO_YOLO, !isOn, `Gemini CLI ${isOn ? 'accepts' : 'refuses'} --yolo.`);

function setSwitch(which: { path: string[] }, value: unknown, outcome: string): Change {
  const key = which.path.join('.');
  const strongest = rulingLayer(key, process.cwd());
  const isOverridden = strongest && strongest.file !== userSettingsFile() && strongest.value !== value;
  const but = isOverridden ? ` But ${strongest.file} sets ${key} to ${JSON.stringify(strongest.value)}, and wins.` : '';
  return { step: switchStep(which, value), outcome: outcome + but };
}

export function allow(typed: string, { force = false }): Change {
  const subject = parseSubject(typed);
  const risk = riskOf(subject);
  if (risk && !force) {
    throw new UsageError(
      `"${subject.name}" is risky to allow: ${risk}.`,
      'Name a narrower command, such as "npm test" or "git add", or add --force.',
    );
  }
  const covers = ({ decision, name }: Rule): boolean =>
    decision === 'ask' && (name === SHELL_TOOL ? subject.kind === 'command' : subject.name.startsWith(`${name} `));
  const ask = readPolicy().rules.find(covers);
  const outcome = ask
    ? `Gemini CLI still asks: the rule ask "${ask.name}" outranks this one.`
    : `Gemini CLI runs ${describeSubject(subject)} without asking, unless a rule of your own says otherwise.`;
  return { step: ruleStep({ decision: 'allow', ...subject }), outcome };
}

export function ask(typed: string): Change {
  const subject = parseSubject(typed);
  const step = ruleStep({ decision: 'ask', ...subject });
  const limits =
    'What is denied stays denied. What you allowed in its own policies or settings, or "for all future sessions", still runs unasked.';
  return { step, outcome: `Gemini CLI asks before it runs ${describeSubject(subject)}. ${limits}` };
}

export function remove(typed: string): Change {
  const { text, rules } = readPolicy();
  const going = rules.filter(({ name }) => name === typed.trim());
  if (!going[0]) {
    throw new UserError(
      `toastbell has no rule for "${typed}".`,
      `"toastbell approvals list" shows the rules. One that was edited by hand is yours to remove, in ${policyFile()}.`,
    );
  }
  return { step: policyStep(going.reduce(withoutRule, text)), outcome: `No rule for ${describeSubject(going[0])}.` };
}

/** A rule takes the place of the opposite one for the same subject. */
function ruleStep(rule: Rule): Step {
  const lifted = liftedDenial(rule);
  if (lifted) throw new UserError(`${lifted.message} It was not saved.`, lifted.fix);
  const { text, rules } = readPolicy();
  const same = rules.filter(({ name }) => name === rule.name);
  const rest = same.filter(({ decision }) => decision !== rule.decision).reduce(withoutRule, text);
  return policyStep(same.some(({ decision }) => decision === rule.decision) ? rest : withRule(rest, rule));
}
