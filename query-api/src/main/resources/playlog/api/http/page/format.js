// Numbers as words.

export const number = n => n.toLocaleString();
export const plural = (n, noun) => (n === 1 ? noun : `${noun}s`);
export const count = (n, noun) => `${number(n)} ${plural(n, noun)}`;
export const trackLength = seconds => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;

/** A duration as an amount and the largest unit that it fills. */
export function duration(ms) {
  if (ms >= 3_600_000) {
    return [Math.round(ms / 360_000) / 10, 'hour'];
  }
  return ms >= 60_000 ? [Math.round(ms / 60_000), 'minute'] : [Math.ceil(ms / 1000), 'second'];
}
