import { type JsonSchema, toJsonSchema } from '@valibot/to-json-schema';
import { CONFIG_FORMAT, type SettingKey, settingKeys, settings } from './schema.ts';

export function schemaOf(key: SettingKey): JsonSchema {
  const { schema, help, fallback } = settings[key];
  const { $schema: _, ...own } = toJsonSchema(schema);
  return { ...own, description: help, default: fallback as JsonSchema['default'] };
}

/** The JSON Schema of config.jsonc. */
export function configSchema(): JsonSchema {
  const group = (): JsonSchema => ({ type: 'object', properties: {}, additionalProperties: false });
  const root = { ...group(), $schema: 'http://json-schema.org/draft-07/schema#', title: 'toastbell configuration' };
  root.properties = {
    $schema: { type: 'string' },
    version: { const: CONFIG_FORMAT, description: 'The format of this file.' },
  };
  for (const key of settingKeys) {
    const names = key.split('.');
    const parent = names
      .slice(0, -1)
      .reduce((outer, name) => (outer.properties![name] ??= group()) as JsonSchema, root as JsonSchema);
    parent.properties![names.at(-1)!] = schemaOf(key);
  }
  return root;
}
