// The shapes of what the server sends and takes. Only the type checker reads this file, and tests/browser/types.test.js
// holds it to the server's real replies.

/** @typedef {null | boolean | number | string | JsonList | JsonRecord} Json */
/** @typedef {Json[]} JsonList */
/** @typedef {{[name: string]: Json}} JsonRecord */

/**
 * @typedef {object} PublicEvent An event as the players hear it.
 * @property {number} run
 * @property {number} turn
 * @property {string} [who]
 * @property {string} [title]
 * @property {string} text
 * @property {string} [to] The one side that hears it.
 */

/**
 * @typedef {object} EventSecrets
 * @property {number} seed The game's.
 * @property {string} [outcome]
 * @property {string} [secret]
 * @property {JsonRecord} [values]
 * @property {Roll[]} [rolls]
 * @property {{label: string, card: string, typed: boolean}[]} [cards]
 * @property {Offer[]} [offers]
 */

/** @typedef {PublicEvent & EventSecrets} GameEvent An event as the referee hears it. */
/** @typedef {{action: string, args: JsonRecord}} Offer It may leave out arguments that the action needs. */

/**
 * @typedef {object} Roll
 * @property {string} label
 * @property {string} dice
 * @property {(number | string)[]} faces
 * @property {number[]} [dropped]
 * @property {number} total
 * @property {boolean} typed
 * @property {number[]} [rolled]
 * @property {true} [called]
 * @property {true} [ran_out]
 * @property {string} [shown]
 * @property {true} [each]
 * @property {string} [note]
 */

/**
 * @typedef {object} PublicMark How to show the event at the same index of the log.
 * @property {true} [first] It starts a command.
 * @property {true} [aside] It is a reminder, not news.
 */

/**
 * @typedef {object} MarkSecrets
 * @property {string} [command] The command as typed.
 * @property {true} [preparation] The command only gets the game ready, as a note or a new unit does.
 * @property {true} [hidden] The players do not know of it.
 * @property {true} [unheard] Because of hidden units, the players are told something else, or nothing.
 * @property {true} [remark] It names the commands that were undone, redone or rerolled.
 * @property {true} [note] The command is a note.
 * @property {string} [dice] Its dice and cards, as one line.
 * @property {string[]} [why] A few words for each of its offers, which may be empty.
 */

/** @typedef {PublicEvent & Partial<EventSecrets> & PublicMark & MarkSecrets} Entry Anyone's event, with its mark. */

/**
 * @typedef {object} PublicEffect
 * @property {string} [who]
 * @property {string} [title]
 * @property {string} text
 * @property {{units: string[], text: string}[]} marks What it is to its units. If there are any, they replace the text.
 * @property {number} copies
 * @property {number} to_pick
 * @property {number} [starts_on]
 * @property {number} [last_turn]
 * @property {string} [awaits] When it starts, if that is on no known turn.
 * @property {string} [until] What else ends it.
 * @property {string} [to]
 */

/**
 * @typedef {object} EffectSecrets
 * @property {string} name By which it is ended or revealed.
 * @property {true} [hidden]
 * @property {string} [secret]
 * @property {true} [secret_timer] The players do not know when it starts or ends.
 * @property {true} [on_hidden] It is only on hidden units, so it cannot be revealed before they are.
 * @property {string[]} triggers
 */

/** @typedef {PublicEffect & EffectSecrets} Effect */
/** @typedef {PublicEffect & Partial<EffectSecrets>} AnyEffect */

/**
 * @typedef {object} Burden An effect, as it bears on one unit.
 * @property {string} [title]
 * @property {string} text
 * @property {number} [starts_on]
 * @property {number} [last_turn]
 * @property {string} [awaits] When it starts, if that is on no known turn.
 * @property {string} [until] What else ends it.
 * @property {true} [hidden]
 * @property {string} [to]
 */

/**
 * @typedef {object} Unit
 * @property {string} side
 * @property {string} name
 * @property {string} handle As a request names it.
 * @property {string} kind
 * @property {true} [hidden] Only its side and the referee know of it.
 * @property {{name: string, value: string, secret?: true}[]} fields
 * @property {Burden[]} effects
 */

/**
 * @typedef {object} OpenPick
 * @property {string} side Empty for any.
 * @property {string} title
 * @property {string} text The referee's may count hidden units.
 * @property {string} kind Empty for any.
 * @property {number} count How many it falls on.
 * @property {number} to_name How many must be named. Dice choose the rest.
 * @property {number} by_opponent So many of the first cannot be hidden units.
 * @property {{name: string, handle: string, hidden?: true}[]} choices
 */

/**
 * @template Event, InForce
 * @typedef {object} Standing
 * @property {string[]} sides
 * @property {Event[]} status What the pack itself says.
 * @property {InForce[]} effects
 * @property {Unit[]} units
 * @property {Unit[]} lost
 * @property {{side: string, fields: Unit["fields"]}[]} side_fields
 * @property {OpenPick[]} picks
 * @property {{effect: string, triggers: string[]}[]} waiting Empty but for the referee.
 * @property {{table: string, rows: string[]}[]} drawn Empty but for the referee.
 */

/**
 * @template Event, Mark, InForce
 * @typedef {object} View
 * @property {number} revision
 * @property {{title: string, turn: number} | null} game
 * @property {Standing<Event, InForce>} standing
 * @property {string} [acting] The name of the unit whose go it is.
 * @property {Event[]} log
 * @property {Mark[]} marks
 */

/**
 * @typedef {object} RefereeParts
 * @property {string} [problem] Why the saved game cannot be read.
 * @property {{action: string, ask: string[]}} [next]
 * @property {true} [can_redo]
 * @property {true} [has_earlier] The log may go back further than it does here.
 * @property {string[]} parts The names of the game's packs and files.
 * @property {GameTable[]} tables
 * @property {Form[]} actions
 * @property {Form[]} happenings
 * @property {Form[]} commands
 * @property {{name: string, title: string, help: string}[]} packs
 */

/** @typedef {View<PublicEvent, PublicMark, PublicEffect> & {side?: string}} PlayersState */
/** @typedef {View<GameEvent, PublicMark & MarkSecrets, Effect> & RefereeParts} RefereeState */
/** @typedef {View<Entry, PublicMark & MarkSecrets, AnyEffect>} State Either of those. */

// A state also has its standing in sentences, for scripts. The pages' own types leave that out, so that none reads it.
/** @typedef {PlayersState & {status: PublicEvent[], units: PublicEvent[]}} SentToPlayers */
/** @typedef {RefereeState & {status: GameEvent[], units: GameEvent[]}} SentToReferee */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {"text" | "number" | "flag" | "dice"} type
 * @property {string} help
 * @property {string} placeholder
 * @property {boolean} positional
 * @property {boolean} required
 * @property {string} [default]
 * @property {string[]} choices
 * @property {boolean} open Text other than the choices is taken too.
 * @property {number} [min]
 * @property {number} [max]
 * @property {boolean} list Several, between commas, in one value.
 * @property {boolean} repeat Several, sent as an array.
 * @property {number} [count] How many a list takes, if that is fixed.
 * @property {{field: string, choices: {after: string, choices: string[]}[]}} [follows] Its choices, for each value of an
 *   earlier field. After "" are those for when that is left out.
 * @property {Field[]} parts
 * @property {string} separators One character before each part but the first.
 */

/**
 * @typedef {object} TableFacts
 * @property {string} name
 * @property {string} title
 * @property {string} dice Empty if it has none.
 * @property {string[]} columns Empty unless there are several to choose from.
 * @property {true} [needs_column] Each has rolls of its own, so there is no whole row.
 * @property {true} [secret]
 * @property {string} when Empty if it has no schedule.
 * @property {string} [replaces] The table to which it is a house rule.
 */

/** @typedef {TableFacts & {own?: true, titles?: string[]}} GameTable It is the referee's own if it is from no built-in pack. */
/** @typedef {{action: string, label: string, help: string, fields: Field[], played_by_new?: true}} Form */

/**
 * @typedef {object} Question
 * @property {"die" | "card" | "decision"} kind
 * @property {string} text
 * @property {string} label
 * @property {boolean} usual The answer to a decision if nobody is asked.
 * @property {string[]} faces Those of a die, unless it has too many to choose from.
 * @property {string} [complaint] What was wrong with the last answer.
 */

/** @typedef {{revision: number, events: GameEvent[], notice?: string, question?: Question}} Reply */
/** @typedef {{revision: number, events: PublicEvent[]}} LastSecret What the players would hear, were it told. */
/** @typedef {{error: string, estimate?: true, field?: string, revision?: number}} Mistake */
/** @typedef {{revision: number}} Change The data of a server-sent event. */
/** @typedef {{opened: () => void, changed: (revision: number) => void, broken: () => void}} Listener */
/** @typedef {{players: string, sides: Record<string, string>}} Addresses */
/** @typedef {{revision: number, digest: string, halted?: true}} Ping It is halted while the save cannot be read. */
/** @typedef {{command: string, events: PastEvent[]}} PastCommand */
/** @typedef {PublicEvent & Omit<EventSecrets, "seed">} PastEvent */
/** @typedef {{revision: number, undo: PastCommand[], redo: PastCommand[]}} History */
/** @typedef {Pick<RefereeState, "log" | "marks">} WholeLog */
/** @typedef {{revision: number, games: {number: number, title: string, turn: number | null}[]}} EarlierGames */
/** @typedef {{outcome: string, percent: number, chance?: string}} OddsLine */
/** @typedef {{title: string, exact: boolean, lines: OddsLine[], warning?: string}} Odds */

// The rest is what the pages send, and what their parts hand to each other.

/**
 * @typedef {object} FieldTouches
 * @property {string} [label] In place of its name.
 * @property {Map<string, string>} [notes] They are shown beside its choices.
 * @property {boolean} [isMinor] It is usually left alone.
 * @property {boolean} [isSettled] It keeps its preset, and is not shown.
 * @property {boolean} [needsLeader] It is there only for those values of its leader that `follows` lists.
 */

/** @typedef {Field & FieldTouches} ShownField */
/** @typedef {[import("./icons.js").IconName, string, string, (table: Table) => unknown]} MenuItem Its title and help. */
/** @typedef {string | string[] | true} Value */
/** @typedef {Record<string, Value>} Args */
/** @typedef {{name: string, data: string}} Upload Its data is in base64. */
/** @typedef {{hidden?: boolean, to?: string}} Audience With neither, it is everyone. */

/**
 * An input, and a way to read it.
 * @template T
 * @typedef {{node: HTMLElement, read: () => T}} Control
 */

/**
 * What the referee's forms need of the page around them.
 * @typedef {object} Table
 * @property {() => RefereeState} state The latest, which may be newer than the form.
 * @property {(route: string, request: object) => Promise<boolean>} send False if nothing was played. Throws a Refusal.
 * @property {<T>(answer: Promise<T>) => Promise<T>} inPrivate Waits for what a dialog is to show. Throws Abandoned if
 *   the screen has been turned to the players meanwhile.
 * @property {() => Promise<unknown>} refresh Fetches the state afresh.
 * @property {(notice: string) => void} tell Shows it above the log.
 * @property {() => void} showPlayers Puts the players' board in place of the desk, until the referee asks for it back.
 * @property {() => Promise<boolean>} askToTurnBack True if the referee has the desk again.
 * @property {(request: {revision: number}) => Promise<boolean>} playInSight As `send`, for a sheet that lies over the board.
 */

export {};
