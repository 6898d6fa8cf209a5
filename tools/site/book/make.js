import { make as makeLoosely } from "../player/page.js";

/**
 * The player's `make`, with a plain type for its result: lists of its own are too much for the checker.
 * @type {<Tag extends keyof HTMLElementTagNameMap>(
 *   tag: Tag,
 *   properties: Partial<HTMLElementTagNameMap[Tag]>,
 *   ...children: (Node | string)[]
 * ) => HTMLElementTagNameMap[Tag]}
 */
export const make = makeLoosely;
