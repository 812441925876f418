import {
  isRecord,
  parseJson
} from "./chunk-6OTCA6Q7.js";

// src/core/coerce.ts
var TRUE = /^(true|yes|1|是)$/i;
var FALSE = /^(false|no|0|否)$/i;
function choicesOf(schema) {
  if (!isRecord(schema)) return [];
  const union = schema.anyOf ?? schema.oneOf;
  if (Array.isArray(union)) return union.flatMap(choicesOf);
  return Array.isArray(schema.type) ? schema.type.map((type) => ({ ...schema, type })) : [schema];
}
function fits(type, value) {
  if (type === void 0) return true;
  if (value === null) return type === "null";
  if (Array.isArray(value)) return type === "array";
  return type === typeof value || type === "integer" && typeof value === "number";
}
function convert(type, value) {
  if (type === "string") return typeof value === "number" || typeof value === "boolean" ? String(value) : value;
  if (type === "boolean") return TRUE.test(String(value)) ? true : FALSE.test(String(value)) ? false : value;
  const given = typeof value === "string" ? parseJson(value) ?? value : value;
  return type === "array" && !Array.isArray(given) ? [isRecord(given) ? given : value] : given;
}
function coerceFields(schema, fields) {
  const { properties } = schema;
  if (!isRecord(properties)) return fields;
  const entries = [];
  for (const [key, value] of Object.entries(fields)) {
    const field = Object.hasOwn(properties, key) ? properties[key] : void 0;
    const blank = (value === null || value === "") && field && !choicesOf(field).some(({ type }) => fits(type, value));
    if (!blank && value !== void 0) entries.push([key, coerce(field, value)]);
  }
  return Object.fromEntries(entries);
}
function coerce(schema, value) {
  const choices = choicesOf(schema);
  const own = choices.find(({ type }) => fits(type, value));
  const choice = own ?? choices.find(({ type }) => value !== null && fits(type, convert(type, value)));
  if (!choice) return value;
  const typed = own ? value : convert(choice.type, value);
  if (Array.isArray(typed)) return typed.map((item) => coerce(choice.items, item));
  if (isRecord(typed)) return coerceFields(choice, typed);
  if (typeof typed !== "string" || !Array.isArray(choice.enum) || choice.enum.includes(typed)) return typed;
  const loose = (option) => String(option).toLowerCase().replace(/(?<=[a-z])[_-](?=[a-z])|\s/g, "");
  return choice.enum.find((option) => loose(option) === loose(typed)) ?? typed;
}

export {
  coerce
};
