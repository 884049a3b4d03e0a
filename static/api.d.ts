// The API's replies, from its own schema. `scripts/reply-types` writes the file that is imported here.

type ApiSchemas = import("../.types/api.js").components["schemas"];
type ApiPaths = import("../.types/api.js").paths;

/** A reply repeats the labels that it was sent, and the page's are numbers. */
type WithNumberLabels<T> = [boolean | number | string] extends [T]
  ? Exclude<T, boolean | string>
  : T extends object
    ? { [Key in keyof T]: WithNumberLabels<T[Key]> }
    : T;

/** One of the schemas that /docs lists. */
type Api<Name extends keyof ApiSchemas> = WithNumberLabels<ApiSchemas[Name]>;

type PathOf<Route extends string> = Route extends `${infer Name}?${string}`
  ? `/api/v1/${Name}`
  : Route extends `${infer List extends "lessons" | "assignments"}/${string}`
    ? `/api/v1/${List}/{name}`
    : `/api/v1/${Route}`;

type JsonOf<Operation> = Operation extends {
  responses: { 200: { content: { "application/json": infer Reply } } };
}
  ? WithNumberLabels<Reply>
  : never;

/** The reply of what follows /api/v1/. It is unknown for a route that only one host has. */
type ReplyOf<Route extends string> = Route extends unknown
  ? PathOf<Route> extends infer Path extends keyof ApiPaths
    ? JsonOf<ApiPaths[Path]["get" | "post"]>
    : unknown
  : never;

/** A reply to a request that asked for these fields, so that they are not null. */
type Having<Reply, Key extends keyof Reply> = Reply & { [Each in Key]-?: NonNullable<Reply[Each]> };
