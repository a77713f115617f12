/** Gives several commands one move. */
export const each = (ids, move) => Object.fromEntries(ids.split(/\s+/).map((id) => [id, move]));

export const none = () => undefined;
