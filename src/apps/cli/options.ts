export const SAFE = ["--safe", "run none of the project's code"] as const;
