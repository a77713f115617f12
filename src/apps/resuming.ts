// A token dies with its server, but a page that has unsaved work must be able to join the next one. Both know a
// secret of the project's, and neither ever sends it: any program may have taken the port meanwhile. The page answers a
// challenge of its own making, the server proves itself in return, and each works out the new token.

/** What the server replies. */
export interface Resumption {
  readonly salt: string;
  readonly proof: string;
}

/** The port is part of it, so that a stranger on one port can't pass the exchange on to the true server on another. */
export async function derive(
  secret: string,
  port: number,
  purpose: "answer" | "proof" | "token",
  value: string,
): Promise<string> {
  const encoder = new TextEncoder();
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", encoder.encode(secret), algorithm, false, ["sign"]);
  const signature = await crypto.subtle.sign("HMAC", key, encoder.encode(`${purpose} ${port} ${value}`));
  return Array.from(new Uint8Array(signature), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
