// The demo's time, which can be moved on.
export const clock = {
  skipped: 0,
  now: () => Date.now() + clock.skipped,
};
