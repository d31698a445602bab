import { parseSync, type Node, type Program } from "oxc-parser";

/** The methods of arrays and strings that change nothing, and depend on nothing else. */
const PURE_METHODS = /^(at|concat|filter|flat|flatMap|join|map|slice|split|toLowerCase|toUpperCase)$/;

/**
 * What a module imports, if all that it does is to declare constants from literals and from those imports. It then
 * reads no global, such as `process` or `Date`, and changes no value. Nothing is given for any other module.
 */
export function importsIfConstant(file: string, text: string): string[] | undefined {
  const { program, errors } = parseSync(file, text, { preserveParens: false });
  const names = ["undefined", ...declaredIn(program)];
  if (errors.length > 0 || !program.body.every((statement) => isConstant(statement, names))) return undefined;
  return program.body.flatMap((statement) => {
    if (statement.type === "ImportDeclaration") return statement.importKind === "type" ? [] : statement.source.value;
    const isExport = statement.type === "ExportNamedDeclaration" || statement.type === "ExportAllDeclaration";
    return isExport && statement.source && statement.exportKind !== "type" ? statement.source.value : [];
  });
}

function declaredIn({ body }: Program): string[] {
  return body.flatMap((statement) => {
    const node = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
    if (node?.type === "ImportDeclaration" && node.importKind !== "type")
      return node.specifiers.map(({ local }) => local.name);
    return node?.type === "VariableDeclaration" ? namesOf(node.declarations.map(({ id }) => id)) : [];
  });
}

function namesOf(patterns: readonly Node[]): string[] {
  return patterns.flatMap((pattern) => (pattern.type === "Identifier" ? pattern.name : []));
}

/** `names` are those in scope. Whatever is not listed here counts as code that may have an effect. */
function isConstant(node: Node, names: readonly string[]): boolean {
  const areConstant = (...nodes: (Node | null)[]): boolean => nodes.every((each) => !each || isConstant(each, names));
  switch (node.type) {
    case "Literal":
    case "ImportDeclaration":
    case "ExportAllDeclaration":
    case "TSInterfaceDeclaration":
    case "TSTypeAliasDeclaration":
      return true;
    case "Identifier":
      return names.includes(node.name);
    case "ExportNamedDeclaration":
      return areConstant(node.declaration);
    case "VariableDeclaration":
      return node.kind === "const" && !node.declare && areConstant(...node.declarations);
    case "VariableDeclarator":
      return node.id.type === "Identifier" && areConstant(node.init);
    case "ArrayExpression":
      return areConstant(...node.elements);
    case "ObjectExpression":
      return areConstant(...node.properties);
    case "Property":
      return areConstant(node.computed ? node.key : null, node.value);
    case "SpreadElement":
      return areConstant(node.argument);
    case "TemplateLiteral":
      return areConstant(...node.expressions);
    case "MemberExpression":
      return areConstant(node.object, node.computed ? node.property : null);
    case "UnaryExpression":
      return node.operator !== "delete" && areConstant(node.argument);
    case "BinaryExpression":
    case "LogicalExpression":
      return areConstant(node.left, node.right);
    case "ConditionalExpression":
      return areConstant(node.test, node.consequent, node.alternate);
    case "TSAsExpression":
    case "TSNonNullExpression":
    case "TSSatisfiesExpression":
      return areConstant(node.expression);
    case "CallExpression":
      return isPureCallee(node.callee) && areConstant(node.callee, ...node.arguments);
    case "ArrowFunctionExpression": {
      const parameters = namesOf(node.params.map((each) => (each.type === "RestElement" ? each.argument : each)));
      return parameters.length === node.params.length && isConstant(node.body, [...names, ...parameters]);
    }
    default:
      return false;
  }
}

/** A name in scope stands for a function of cuestep's, or for one that is constant itself. */
function isPureCallee(callee: Node): boolean {
  if (callee.type !== "MemberExpression") return callee.type === "Identifier";
  return !callee.computed && PURE_METHODS.test(callee.property.name);
}
