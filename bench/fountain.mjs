/** The particles that both contestants draw: 100,000 are alive at any time. */
export const FOUNTAIN = {
  count: 100_000,
  lifetime: 2,
  speed: [4, 8],
  spread: 30,
  gravity: -9.81,
  drag: 0.5,
  size: 0.05,
};
