export const verdict = (met) => (met ? "met" : "MISSED");
export const milliseconds = (cost) => `${cost.toFixed(1)} ms`;
export const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);
