import path from "node:path";

export const SITE = path.dirname(import.meta.dirname);
export const CHECKOUT = path.resolve(SITE, "../..");
