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
 * @param {string[]} roles
 * @param {string[]} allRoles
 * @param {(change: Correction) => void} correct
 */
function columnControls({ labels, other_roles: others }, roles, allRoles, correct) {
  const choices = allRoles.map((role) => /** @type {[string, string]} */ ([role, roleLabel(role)]));
  const menus = roles.map((role, column) =>
    setting(labels[column] || `Column ${column + 1}`, menuOf(choices, role), (chosen) =>
      correct({ roles: roles.map((each, index) => (index === column ? chosen : each)) }),
    ),
  );
  // A plain list has one column, and so no menu in which to say that it is just that.
  const ways = others.length === 0 ? [] : [others, ...(roles.length === 1 ? [roles] : [])];
  const buttons = ways.map((way) =>
    button("button", () => correct({ roles: way }), `Read them as: ${way.map(roleLabel).join(", ")}`),
  );
  return [...buttons, ...(menus.length > 1 ? menus : [])];
}

/** @param {TablePreview} table */
function isInDoubt({ left_out: isLeftOut, other_roles: others, takes_dice: takesDice, dice }) {
  return Boolean(isLeftOut || others.length > 0 || (takesDice && !dice));
}

/**
 * @param {TablePreview} table
 * @param {Material} material
 * @param {string[]} allRoles
 * @param {() => void} changed
 */
export function correctionControls(table, material, allRoles, changed) {
  /** @type {Map<number, Correction>} */
  const corrections = (material.corrections ??= new Map());
  const given = corrections.get(table.end);
  /** @param {Correction} [change] With none, Murphy's own reading is back. */
  const correct = (change) => {
    if (change) corrections.set(table.end, { ...given, ...change });
    else corrections.delete(table.end);
    changed();
  };
  const { dice = table.dice, roles = table.roles } = given ?? {};
  const input = textInput({ value: dice, placeholder: "Such as 2d6" });
  const controls = [
    (table.takes_dice || given?.dice) && setting("Its dice", input, (typed) => correct({ dice: typed })),
    ...columnControls(table, roles, allRoles, correct),
    given && button("button quiet", () => correct(), "Read it as at first"),
  ];
  if (!controls.some(Boolean)) return null;
  const node = folded("Correct its dice or columns", el("div", "stack", ...controls));
  node.open = Boolean(given) || isInDoubt(table);
  return node;
}
