// For the few places where an engine has no hook.

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- the engines' private members have no types
export type Loose = any;

const wrappers = new WeakMap<object, Set<unknown>>();

/** Has `around` run in place of a method, which it gets as `original`. The same wrapping is done only once. */
export function wrap(object: Loose, name: string, around: (self: Loose, original: () => Loose, ...values: Loose[]) => unknown): void {
  const method = object[name];
  if (!method || wrappers.get(method)?.has(around)) return;
  object[name] = function (...values: unknown[]) {
    return around(this, () => method.apply(this, values), ...values);
  };
  wrappers.set(object[name], new Set(wrappers.get(method)).add(around));
}

/** Gives an object other values while `run` runs. */
export function withValues<T>(object: Loose, values: object, run: () => T): T {
  const before = Object.fromEntries(Object.keys(values).map((name) => [name, object[name]]));
  Object.assign(object, values);
  try {
    return run();
  } finally {
    Object.assign(object, before);
  }
}
