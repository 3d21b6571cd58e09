// Prints TypeScript declarations for the JSON Schema in the file that is named.

import { readFile } from "node:fs/promises";
import { compile } from "json-schema-to-typescript";

const schema = JSON.parse(await readFile(process.argv[2], "utf8"));

// The root's description is written for callers in Rust.
delete schema.description;

// A reference with a description beside it would be declared again under a numbered name.
for (const { properties = {} } of [schema, ...Object.values(schema.$defs)]) {
  for (const [name, { $ref, description }] of Object.entries(properties)) {
    if ($ref) properties[name] = { description, tsType: $ref.split("/").at(-1) };
  }
}

const options = {
  additionalProperties: false,
  bannerComment: "// Generated from the Rust types.",
  unreachableDefinitions: true,
};
const declarations = await compile(schema, schema.title, options);
process.stdout.write(declarations.replaceAll(/( \*\n)? \* This interface was referenced by.*\n.*\n/g, ""));
