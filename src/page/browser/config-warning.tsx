import type { VNode } from 'preact';
import { usePage } from './context.ts';
import { Icon } from './icon.tsx';
import { Card } from './parts.tsx';

/** What is wrong with the configuration file, above every view. */
export function ConfigWarning(): VNode | null {
  const { texts, configWarnings, unusableConfig } = usePage();
  if (configWarnings.length === 0) return null;
  return (
    <div role="alert">
      <Card
        icon={<Icon name="warning" />}
        title={unusableConfig ? texts.unusableConfig(unusableConfig.line) : texts.unusableSettings}
        help={configWarnings.map((warning) => (
          <div lang="en">{warning}</div>
        ))}
      />
    </div>
  );
}
