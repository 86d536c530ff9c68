// The errors, which index.d.ts describes. Their names are written out, since bundlers rename classes.

export class SlideError extends Error {
  name = "SlideError";

  /** @param {string} [message] @param {any} [record] */
  constructor(message, record) {
    super(message);
    if (record) this.record = record;
  }
}

export class InputError extends SlideError {
  name = "InputError";
}

export class UnsureError extends InputError {
  name = "UnsureError";
}

export class UnsolvableError extends SlideError {
  name = "UnsolvableError";
}

export class LimitError extends SlideError {
  name = "LimitError";
}

export class ProcessError extends SlideError {
  name = "ProcessError";
}
