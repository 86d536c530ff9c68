// Telling a record that answers its question from one that only says why it cannot.

import { LimitError, UnsolvableError } from "./errors.js";

/** @param {any} record @param {boolean} [needsProof] */
export function solutionIn(record, needsProof) {
  if (record.solvable === false) throw new UnsolvableError(record.reason, record);
  if (record.length === undefined || needsProof && record.reason) throw new LimitError(record.reason, record);
  return record;
}

/** @param {any} record @param {string} field that is null if the limits left it undecided */
export function decided(record, field) {
  if (record[field] === null) throw new LimitError(record.reason, record);
  return record;
}
