// The referee's word on one table's dice and columns. It is read as a Dice: or a Columns: line above that table.

/** @import {Correction, Material, TablePreview} from "./setup-types.js" */
import { button, el } from "./dom.js";
import { folded } from "./fields.js";
import { textInput } from "./inputs.js";
import { menuOf, setting } from "./settings.js";
import { capitalised } from "./words.js";

/** @type {Record<string, string | undefined>} The others are event columns. */
const ROLE_LABELS = {
  rolls: "Rolls",
  weight: "Weights",
  result: "Words for everyone",
  secret: "Secret words",
  skip: "Leave it out",
  card: "Cards",
};

/** @param {string} role */
function roleLabel(role) {
  return ROLE_LABELS[role] ?? `Event: ${capitalised(role)}`;
}

/**
 * As the server takes them.
 * @param {Material} material
 */
export function correctionLines({ corrections = new Map() }) {
  const lines = [...corrections].flatMap(([end, { dice, roles }]) => [
    dice && `${end} Dice: ${dice}`,
    roles && `${end} Columns: ${roles.join(", ")}`,
  ]);
  return lines.filter(Boolean).join("\n");
}

/**
 * @param {TablePreview} table
 * @param {Material} material
 * @param {string[]} allRoles
 * @param {() => void} changed
 */
export function correctionControls(table, material, allRoles, changed) {
  const corrections = (material.corrections ??= new Map());
  const given = corrections.get(table.end);
  /** @param {Correction} [change] With none, Murphy's own reading is back. */
  const correct = (change) => {
    if (change) corrections.set(table.end, { ...given, ...change });
    else corrections.delete(table.end);
    changed();
  };
  const roles = given?.roles ?? table.roles;
  const choices = allRoles.map((role) => /** @type {[string, string]} */ ([role, roleLabel(role)]));
  const columns = roles.map((role, column) =>
    setting(table.labels[column] || `Column ${column + 1}`, menuOf(choices, role), (chosen) =>
      correct({ roles: roles.map((each, index) => (index === column ? chosen : each)) }),
    ),
  );
  const dice = textInput({ value: given?.dice ?? table.dice, placeholder: "Such as 2d6" });
  const otherWay = `Read them as: ${table.other_roles.map(roleLabel).join(", ")}`;
  const controls = [
    table.other_roles.length > 0 && button("button", () => correct({ roles: table.other_roles }), otherWay),
    (table.takes_dice || Boolean(given?.dice)) && setting("Its dice", dice, (typed) => correct({ dice: typed })),
    ...(columns.length > 1 ? columns : []),
    given && button("button quiet", () => correct(), "Read it as at first"),
  ];
  if (!controls.some(Boolean)) return false;
  const node = folded("Correct its dice or columns", el("div", "stack", ...controls));
  const isInDoubt = table.left_out || table.other_roles.length > 0 || (table.takes_dice && !table.dice);
  node.open = Boolean(given || isInDoubt);
  return node;
}
