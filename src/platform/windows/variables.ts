/** Fills in each %NAME%. As in Windows, an unknown one stays as written. */
export const expandVariables = (text: string): string =>
  text.replace(/%([^%]+)%/g, (whole, name: string) => process.env[name] ?? whole);
