// Holds replies to the types of data/page/types.js, with the compiler that checks the pages.
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const TYPES = fileURLToPath(new URL("../../../data/page/types.js", import.meta.url));
// It is never on the disk. It only needs a name from which types.js can be found.
const GENERATED = TYPES.replace(/types\.js$/, "replies.ts");
const OPTIONS = { allowJs: true, strict: true, noEmit: true, lib: ["lib.es2022.d.ts", "lib.dom.d.ts"], types: [] };

/** Each reply becomes a literal, since only in a literal does the compiler object to a member too many. */
function compile(replies) {
  const lines = replies.map(({ type, body }, index) => {
    const file = type === "Preview" ? "setup-types.js" : "types.js";
    return `export const reply${index}: import("./${file}").${type} = ${JSON.stringify(body)};`;
  });
  const host = ts.createCompilerHost(OPTIONS);
  const { readFile } = host;
  host.readFile = (name) => (name === GENERATED ? lines.join("\n") : readFile(name));
  const program = ts.createProgram([GENERATED], OPTIONS, host);
  return { program, file: program.getSourceFile(GENERATED) };
}

/** Counts, for each optional member of a type, how often the replies have it and lack it. */
function tallyOptionals(checker, declared, value, tally) {
  if (typeof value !== "object" || value === null) return;
  const type = checker.getNonNullableType(declared);
  if (Array.isArray(value)) {
    if (!checker.isArrayType(type)) return;
    for (const item of value) tallyOptionals(checker, checker.getTypeArguments(type)[0], item, tally);
    return;
  }
  for (const member of type.isUnion() ? [] : checker.getPropertiesOfType(type)) {
    const isThere = member.name in value;
    if (member.flags & ts.SymbolFlags.Optional) {
      const [declaration] = member.declarations;
      const { line } = declaration.getSourceFile().getLineAndCharacterOfPosition(declaration.getStart());
      const key = `${basename(declaration.getSourceFile().fileName)}:${line + 1}: ${member.name}`;
      tally.set(key, (tally.get(key) ?? new Set()).add(isThere));
    }
    if (isThere) tallyOptionals(checker, checker.getTypeOfSymbol(member), value[member.name], tally);
  }
}

/**
 * `faults` are the members that are missing, extra or mistyped. `doubts` are those that the types call optional, but
 * that no reply has, or none lacks.
 */
export function checkReplies(replies) {
  const { program, file } = compile(replies);
  const checker = program.getTypeChecker();
  const faults = program.getSemanticDiagnostics(file).map(({ start, messageText }) => {
    const { type } = replies[file.getLineAndCharacterOfPosition(start).line];
    return `${type}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`;
  });
  const tally = new Map();
  file.statements.forEach(({ declarationList: { declarations } }, index) => {
    tallyOptionals(checker, checker.getTypeFromTypeNode(declarations[0].type), replies[index].body, tally);
  });
  const doubts = [...tally].flatMap(([key, seen]) =>
    seen.size === 2 ? [] : `${key} is ${seen.has(true) ? "always" : "never"} there`,
  );
  return { faults: [...new Set(faults)], doubts };
}
