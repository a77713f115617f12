import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import type { Context, MiddlewareHandler } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { TOKEN_PARAMETER } from "../protocol.ts";

export function createSecret(): string {
  return randomBytes(24).toString("hex");
}

export function isSecret(given: string | undefined, secret: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return given !== undefined && timingSafeEqual(digest(given), digest(secret));
}

function refuse(context: Context, status: 401 | 403, reason: string): Response {
  return context.text(`${reason} Open the whole URL that the plinth command printed.\n`, status);
}

/** The Host check defeats DNS rebinding, and the Origin check any other page, even one on another local port. */
export function whyForeign(
  port: number,
  given: string | undefined,
  origin: string | undefined,
): string | undefined {
  const hosts = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${port}`).host);
  const host = given?.toLowerCase() ?? "";
  if (!hosts.includes(host)) return "This server answers only to its own address.";
  const isOwn = origin === undefined || origin === `http://${host}`;
  return isOwn ? undefined : "This server answers only to its own page.";
}

export function requireOwnOrigin(port: number): MiddlewareHandler {
  return async (context, next) => {
    const reason = whyForeign(port, context.req.header("Host"), context.req.header("Origin"));
    return reason ? refuse(context, 403, reason) : next();
  };
}

export function bearerOf(context: Context): string | undefined {
  return /^Bearer (.+)$/.exec(context.req.header("Authorization") ?? "")?.[1];
}

type IsToken = (given: string | undefined) => unknown;

const NO_TOKEN = "This request lacks the token, which is new each time that Plinth starts.";

/** The project's files need the token in a header, which a browser never adds by itself. */
export function requireToken(isToken: IsToken): MiddlewareHandler {
  return async (context, next) => (isToken(bearerOf(context)) ? next() : refuse(context, 401, NO_TOKEN));
}

/**
 * Scripts and fonts can't carry a header, so opening the printed URL leaves a cookie for them. Browsers send
 * a cookie to every port of a host, so it holds a secret of its own, which opens the editor's code and no more.
 */
export function requireTokenOrCookie(isToken: IsToken, port: number): MiddlewareHandler {
  const name = `plinth-${port}`;
  const secret = createSecret();
  return async (context, next) => {
    if (isToken(context.req.query(TOKEN_PARAMETER))) {
      setCookie(context, name, secret, { httpOnly: true, sameSite: "Strict" });
      return next();
    }
    const site = context.req.header("Sec-Fetch-Site") ?? "none";
    const fromHere = site === "none" || site === "same-origin";
    return fromHere && isSecret(getCookie(context, name), secret) ? next() : refuse(context, 401, NO_TOKEN);
  };
}

const CONTENT_POLICY = [
  "default-src 'self'",
  // The decoders of compressed models are WebAssembly, and their glue code evaluates text.
  "script-src 'self' blob: 'unsafe-eval' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  ...["img", "font", "media", "connect"].map((kind) => `${kind}-src 'self' blob: data:`),
  "worker-src 'self' blob:",
  ...["object-src", "base-uri", "form-action", "frame-ancestors"].map((kind) => `${kind} 'none'`),
].join("; ");

export const securityHeaders: MiddlewareHandler = async (context, next) => {
  context.header("Content-Security-Policy", CONTENT_POLICY);
  context.header("Cross-Origin-Opener-Policy", "same-origin");
  context.header("Cross-Origin-Resource-Policy", "same-origin");
  context.header("X-Content-Type-Options", "nosniff");
  // The page's address holds the token.
  context.header("Referrer-Policy", "same-origin");
  context.header("Cache-Control", "no-store");
  await next();
};
