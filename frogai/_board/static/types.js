// What the server sends. See scene.py, offers.py, motion.py, story.py, analyst.py and reviewer.py.

/**
 * @typedef {object} Choice A move or an edit, and the clicks that make it.
 * @property {string} text
 * @property {string} label
 * @property {string[]} path
 * @property {string} cost
 * @property {string} group
 * @property {string} card
 * @property {number} passes How many of the rivals' passes it implies.
 * @property {string} outcome What it would do.
 * @property {"" | "high" | "harmful"} stakes Whether it sets anything off, or hurts its mover.
 * @property {string} sketch The outline of its arrows.
 *
 * @typedef {{heading: string, is_folded: boolean, choices: Choice[]}} Offer
 * @typedef {{svg: string, panels: string}} Pictures
 * @typedef {Pictures & {backdrop: string, cards: Record<string, string>, offers: Offer[]}} Board
 * @typedef {{name: string, role: string, colour: string}} Player
 * @typedef {"play" | "table" | "analysis" | "record"} Mode
 *
 * @typedef {object} Track The way of one piece.
 * @property {string} first Its name and place before the move.
 * @property {string} last
 * @property {number | null} colour
 * @property {boolean} vanishes
 * @property {{beat: number, points: [number, number][]}[]} legs
 *
 * @typedef {{beat: number, x: number, y: number, size: number, text: string}} Burst
 * @typedef {{beats: number, tracks: Track[], bursts: Burst[]}} Animation
 *
 * @typedef {object} Entry A step in the story.
 * @property {number} at
 * @property {number} step
 * @property {{text: string, is_notable: boolean}[]} told
 * @property {{at: number, text: string, is_game: boolean}[]} variations
 *
 * @typedef {{label: string, points: number, detail: string}} ScoreLine
 *
 * @typedef {object} Scene
 * @property {string} id
 * @property {string} version
 * @property {string} game
 * @property {string} title
 * @property {string} name
 * @property {Mode} mode
 * @property {string} warning
 * @property {{id: string, at: number} | ""} parent
 * @property {Player[]} players
 * @property {number[]} people
 * @property {number} seat Whose cards are shown: -1 is everybody's, and -2 nobody's.
 * @property {number[]} seats Those that may be chosen instead.
 * @property {{seat: number, claim: string} | null} hand_over
 * @property {boolean} hides_cards
 * @property {boolean} advises
 * @property {{label: string, is_on: boolean} | null} stops
 * @property {number} at A node of the game's tree, as are the next five.
 * @property {number} tip Where the game itself stands.
 * @property {number} last The end of this line.
 * @property {number} next
 * @property {number} previous
 * @property {number | null} replay
 * @property {number} step How far along its line `at` is.
 * @property {"game" | "other" | "guessed"} line
 * @property {number | null} mover A seat, -1 for chance, or null at the end.
 * @property {string} situation
 * @property {{key: string, title: string, text: string} | null} lesson
 * @property {boolean} is_over
 * @property {boolean} is_playable
 * @property {boolean} is_thinking
 * @property {boolean} is_sealed Whether it is over, and has cards that could be shown.
 * @property {boolean} can_move
 * @property {boolean} can_hint
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {boolean} can_edit
 * @property {boolean} can_draw
 * @property {boolean} offers_draw
 * @property {{fault: string, edits: number} | null} draft
 * @property {string[]} orders
 * @property {{total: number, lines: ScoreLine[], place: number | null}[]} scores
 * @property {string[]} news What the last step did.
 * @property {{seat: number, entries: Entry[]}[]} story
 * @property {Board} board
 * @property {Animation} animation
 */

/**
 * @typedef {{moves: string[], english: string[]}} Turn
 * @typedef {Turn & {chance: string, margin: string, summary: string}} Candidate
 *
 * @typedef {object} Hint It has the pictures of its best turn, if there is one.
 * @property {{seat: number, is_team: boolean, chance: string, share: number}[]} standings
 * @property {Candidate[]} candidates
 * @property {string} effort
 * @property {boolean} is_final
 *
 * @typedef {object} Verdict
 * @property {number} at The node before the turn.
 * @property {number} step
 * @property {number[]} nodes After each of its moves.
 * @property {number} seat
 * @property {string} grade
 * @property {boolean} is_fault
 * @property {number} value
 * @property {number} best_value
 * @property {string} loss
 * @property {string[]} played
 *
 * @typedef {object} Grades
 * @property {number} count Of the turns to grade.
 * @property {number} steps
 * @property {string} measure
 * @property {[number, number]} axis
 * @property {boolean} is_duel
 * @property {Verdict[]} verdicts
 * @property {number[]} worst
 * @property {(number | null)[]} accuracies
 * @property {string[]} luck What chance added to each seat's prospects.
 * @property {{at: number, seat: number, luck: string, text: string}[]} chances That mattered most.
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
 * @property {Record<string, string>} cards
 * @property {string} note
 * @property {Setting[]} options
 * @property {Setting[]} components
 *
 * @typedef {{svg: string, backdrop: string}} Picture
 * @typedef {Picture & {name: string, title: string, player_counts: number[]}} Listing
 *
 * @typedef {object} Saved
 * @property {string} id
 * @property {string} name
 * @property {string} title
 * @property {Mode} mode
 * @property {[string, string][]} seats Each one's name, and who plays it.
 * @property {string} result
 * @property {number} time
 *
 * @typedef {{saved: Saved[], strays: string[], has_more: boolean, is_behind: boolean}} Shelf
 * @typedef {{bots: string[], scores: number[], payoffs: number[], moves: number}} Fixture
 * @typedef {{name: string, games: Fixture[], has_more: boolean}} Ladder
 */

export {};
