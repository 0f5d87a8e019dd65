// The shapes of what the set-up of a game is sent, and what its parts hand to each other. See types.js.

/** @import {TableSheet} from "./house-rules.js" */
/** @import {Args, Field, TableFacts, Unit, Upload} from "./types.js" */

/**
 * @typedef {object} Fault
 * @property {"error" | "warning" | "note"} severity
 * @property {string} text
 * @property {number} [line]
 * @property {string} [excerpt]
 * @property {string} [mend] The reading option that may put it right.
 */

/**
 * @typedef {object} TableReading
 * @property {string} handle As a schedule names it.
 * @property {number} rows
 * @property {string} account What each column was taken to be.
 * @property {number} end A correction names it by this.
 * @property {true} [takes_dice]
 * @property {string[]} roles One for each column, or none if they cannot be corrected.
 * @property {string[]} labels Each column's heading or first cell. A list has none.
 * @property {string[]} other_roles Another way to read them, where there is doubt.
 * @property {{roll: string, text: string}[]} first_rows
 * @property {true} [left_out]
 */

/** @typedef {TableFacts & TableReading} TablePreview */
/** @typedef {{name: string, title: string, pack?: true, left_out?: true, tables: TablePreview[], faults: Fault[]}} FilePreview */
/** @typedef {Pick<Unit, "side" | "name" | "kind" | "hidden" | "fields"> & {lost?: true}} ListedUnit */

/**
 * @typedef {object} Setup
 * @property {string} title
 * @property {string} help
 * @property {Field[]} fields The pack's.
 * @property {Field[]} options Murphy's own.
 * @property {{field: string, sides: string[]}} [seats] The field that lists the sides, and those that the units give.
 */

/** @typedef {{cells: string[], has_steps?: true}} SheetRow The first cell is its roll or its card. */
/** @typedef {{headings: string[], rows: SheetRow[]}} Sheet */

/**
 * @typedef {object} Preview
 * @property {FilePreview[]} files The packs, and then the uploads.
 * @property {{faults: Fault[], needs_side?: true}[]} rosters The last game's, if it was asked for, and then the uploads.
 * @property {ListedUnit[]} units
 * @property {string[]} roles What a column can be.
 * @property {string} [secret] What is kept from the players.
 * @property {string} [problem] Why the files cannot be played together.
 * @property {boolean} ready
 * @property {{handle: string, title: string}[]} [changeable] The tables that a house rule can change.
 * @property {Sheet} [sheet] The table that was asked for.
 * @property {Setup} [setup]
 */

/** @typedef {{dice?: string, roles?: string[]}} Correction */

/**
 * @typedef {object} MaterialFacts
 * @property {string} [text] If it was pasted.
 * @property {TableSheet} [sheet] If it is a house rule that was made row by row.
 * @property {string} [side]
 * @property {Record<string, string>} reading
 * @property {Map<number, Correction>} [corrections] By the ends of its tables.
 */

/** @typedef {Upload & MaterialFacts} Material */

/**
 * @typedef {object} Gathered
 * @property {string[]} packs
 * @property {Material[]} tables
 * @property {Material[]} units
 * @property {Map<string, string>} schedules By the handles of tables.
 * @property {boolean} sameUnits
 * @property {boolean} sameRules The present game's, in place of any packs and tables.
 * @property {Args} args
 */

export {};
