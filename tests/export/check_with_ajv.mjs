// Prints Ajv's verdict on each [type, text] of standard input.
import { readFileSync, readdirSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";

const folder = `${process.argv[2]}/schemas`;
const validators = {};
for (const file of readdirSync(folder).filter((name) => name.endsWith(".schema.json"))) {
  const schema = JSON.parse(readFileSync(`${folder}/${file}`, "utf8"));
  const ajv = addFormats(new Ajv({ strict: false, logger: false })).addSchema(schema, "root");
  validators[schema.title] = ajv.getSchema("root");
  for (const name of Object.keys(schema.$defs ?? {})) {
    validators[name] ??= ajv.getSchema(`root#/$defs/${name}`);
  }
}
const cases = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(cases.map(([type, text]) => validators[type](JSON.parse(text)))));
