// What the server sends. See scene.py, offers.py, forms.py, analyst.py and reviewer.py.

/**
 * @typedef {object} Choice A move or an edit, and the clicks that make it.
 * @property {string} text
 * @property {string} label
 * @property {string[]} path
 * @property {string} cost
 * @property {string} group
 * @property {string} card
 * @property {number} passes How many of the rivals' passes it implies.
 *
 * @typedef {{heading: string, is_folded: boolean, choices: Choice[]}} Offer
 * @typedef {{svg: string, cards: Record<string, string>, offers: Offer[]}} Board
 * @typedef {{name: string, role: string, colour: string}} Player
 * @typedef {"play" | "table" | "analysis" | "retry" | "record"} Mode
 *
 * @typedef {object} Scene
 * @property {string} id
 * @property {string} version
 * @property {string} game
 * @property {string} title
 * @property {Mode} mode
 * @property {string} file
 * @property {string} warning
 * @property {{id: string, at: number} | null} parent
 * @property {Player[]} players
 * @property {number} seat That the page looks from, or -1 for whichever is to move.
 * @property {number[]} seats
 * @property {boolean} hides_cards
 * @property {boolean} advises
 * @property {number} at
 * @property {number} total
 * @property {number} next
 * @property {number} previous
 * @property {number | null} replay
 * @property {number | null} mover A seat, -1 for chance, or null at the end.
 * @property {string} situation
 * @property {boolean} is_over
 * @property {boolean} is_thinking
 * @property {boolean} is_retried
 * @property {boolean} can_move
 * @property {boolean} can_hint
 * @property {boolean} can_undo
 * @property {boolean} can_edit
 * @property {boolean} can_draw
 * @property {boolean} offers_draw
 * @property {{fault: string, edits: number} | null} draft
 * @property {string[]} orders
 * @property {{at: number, seat: number, english: string}[]} log
 * @property {Board} board
 */

/**
 * @typedef {{moves: string[], english: string[]}} Turn
 * @typedef {Turn & {chance: string, margin: string, reason: string, line: string[]}} Candidate
 *
 * @typedef {object} Hint
 * @property {{seat: number, is_team: boolean, chance: string, share: number}[]} standings
 * @property {Candidate[]} candidates
 * @property {string} svg Empty if there is nothing to draw.
 * @property {string} effort
 * @property {boolean} is_final
 *
 * @typedef {object} Verdict
 * @property {number} at
 * @property {number} seat
 * @property {string} grade
 * @property {boolean} is_fault
 * @property {number} value
 * @property {string} loss
 * @property {string[]} played
 *
 * @typedef {object} Review
 * @property {number} count Of the turns to grade.
 * @property {string} measure
 * @property {[number, number]} axis
 * @property {boolean} is_duel
 * @property {Verdict[]} verdicts
 *
 * @typedef {Verdict & {better: Turn | null, reason: string}} Answer
 */

/**
 * @typedef {boolean | number | string | Value[] | {[name: string]: Value}} Value
 *
 * @typedef {object} Setting
 * @property {string} key
 * @property {Value} value
 * @property {string} provenance
 * @property {string} allowed
 * @property {string[]} words The values that it may take, if they are words.
 * @property {string} description
 *
 * @typedef {object} Form
 * @property {string} title
 * @property {number[]} player_counts
 * @property {Player[]} players
 * @property {boolean} has_layout
 * @property {boolean} can_edit
 * @property {string} note
 * @property {Setting[]} options
 * @property {Setting[]} components
 *
 * @typedef {{name: string, title: string, player_counts: number[], svg: string}} Listing
 * @typedef {{id: string, title: string, mode: Mode, result: string, time: number}} Saved
 * @typedef {{games: Listing[], saved: Saved[], folder: string}} Home
 */

export {};
