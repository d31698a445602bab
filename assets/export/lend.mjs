// Resolves @playwright/test as if from the file that it is given.
let parentURL;

export function initialize(data) {
  parentURL = data;
}

export function resolve(specifier, context, next) {
  return next(specifier, specifier === "@playwright/test" ? { ...context, parentURL } : context);
}
