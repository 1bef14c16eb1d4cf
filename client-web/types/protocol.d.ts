// The protocol's types, generated from the Rust ones. To write this file again:
//   UPDATE_TYPES=1 cargo test --package oddclusters-protocol --lib

/**
 * A client's name for one action. A seat must not use the same one for two actions in a room.
 */
export type ActionId = string;

/**
 * One page of verdicts: the answer of `GET /api/v1/rooms/{id}/analysis`.
 */
export type Analysis = {
/**
 * How many moves the whole game has.
 */
total: number,
/**
 * The page, in order.
 */
verdicts: Array<Verdict>, };

/**
 * The computer's opinion of one move. Its figures are in pieces of final lead.
 *
 * A verdict's `value` differs from the one before by exactly its `cost`, against the mover.
 */
export type Verdict = {
/**
 * Which move, from 1.
 */
number: number,
/**
 * The mover.
 */
seat: Seat,
/**
 * What was played.
 */
square: Square,
/**
 * How far the first seat is ahead after the move. Below zero, the second seat is ahead.
 */
value: number,
/**
 * What the computer would have played, if that is better by more than the computer's own error.
 */
better: Square | null,
/**
 * How much the move lost, compared with `better`. Zero if no move is better.
 */
cost: number,
/**
 * Whether `value` and `cost` are those of perfect play, and not estimates.
 */
exact: boolean,
/**
 * What the move did to the result. A move has a grade if another was better.
 */
grade: Grade | null, };

/**
 * Something that a player said.
 */
export type ChatLine = {
/**
 * The `seq` of the update that carried it, by which a client knows what it has seen.
 */
seq: number,
/**
 * The speaker.
 */
seat: Seat,
/**
 * What they said.
 */
text: string, };

/**
 * One line of chat: trimmed, not empty, and free of control characters.
 */
export type ChatText = string;

/**
 * One text frame from a client.
 */
export type ClientMessage = { "type": "create" } & Create | { "type": "join",
/**
 * The room to enter.
 */
room: RoomId,
/**
 * What to call this player.
 */
name?: Name | null,
/**
 * The seat's secret. Joining again with the same one gives the same seat.
 */
token?: Token | null, } | { "type": "quick",
/**
 * The game's ID.
 */
game: string,
/**
 * What to call this player.
 */
name?: Name | null,
/**
 * The seat's secret. Asking again with the same one gives the same seat.
 */
token?: Token | null,
/**
 * The rooms in which this player already waits, so that nobody is paired with themselves.
 */
avoid?: Array<RoomId>, } | { "type": "redeem",
/**
 * The room to enter.
 */
room: RoomId,
/**
 * The answer that the other device got to `handoff`.
 */
code: HandoffCode,
/**
 * This device's secret for the seat. Redeeming again with the same one gives the same seat.
 */
token?: Token | null, } | { "type": "resume",
/**
 * The room to enter.
 */
room: RoomId,
/**
 * The seat's secret.
 */
token: Token, } | { "type": "watch",
/**
 * The room to enter.
 */
room: RoomId, } | { "type": "move",
/**
 * The step that this answers, so that sending it twice plays it once.
 */
step: Step,
/**
 * Where the piece goes.
 */
square: Square, } | { "type": "resign" } | { "type": "abort" } | { "type": "claim" } | { "type": "chat",
/**
 * One line.
 */
text: ChatText, } | { "type": "handoff" } | { "type": "hint",
/**
 * The step of the position for which the hint is wanted.
 */
step?: Step | null, } | { "type": "ping" } | { "type": "offer",
/**
 * The proposal.
 */
what: Proposal,
/**
 * The step that the sender saw. If the position has changed since, the message is refused as `stale`.
 */
step?: Step | null, } | { "type": "accept",
/**
 * The proposal.
 */
what: Proposal,
/**
 * The step that the sender saw. If the position has changed since, the message is refused as `stale`.
 */
step?: Step | null, } | { "type": "decline",
/**
 * The proposal.
 */
what: Proposal,
/**
 * The step that the sender saw. If the position has changed since, the message is refused as `stale`.
 */
step?: Step | null, } | { "type": "key",
/**
 * The key, as its operator gave it out.
 */
key: string, } | { "type": "withdraw",
/**
 * The proposal.
 */
what: Proposal, } | { "type": "start_clocks" } | { "type": "set_name",
/**
 * What to call them from now on.
 */
name: Name,
/**
 * Which of the sender's seats is meant. It is needed only at one keyboard.
 */
seat?: Seat | null, } | { "type": "seek" } & Seek | { "type": "subscribe",
/**
 * The list.
 */
to: Topic, } | { "type": "unsubscribe",
/**
 * The list.
 */
from: Topic, };

/**
 * Both clocks, as they stood when the state was sent.
 */
export type Clocks = {
/**
 * The time that each seat has left.
 */
left_ms: [number, number],
/**
 * Whose time is running. Nobody's until both have moved, while the game is paused, and after the end.
 */
running: Seat | null,
/**
 * How long until the running clock starts to count down. The delay lets players come back after an outage or a
 * pause.
 */
hold_ms: number,
/**
 * Whether the clocks wait for the players to return, because all of them left a game on a private server.
 */
paused?: boolean,
/**
 * In a public game that not both have moved in: how long until it is aborted, unless the awaited move comes.
 * A tournament's game is forfeited instead.
 */
abort_in_ms?: number | null,
/**
 * Each player's time at the start: from one second to one day.
 */
initial_ms: number,
/**
 * The time that each move adds: at most one hour.
 */
increment_ms: number, };

/**
 * The cause of a [`Refusal`]. If several apply to a move, the server gives the one that is listed first here.
 */
export type Code = "bad_message" | "unknown_room" | "room_full" | "bad_token" | "not_seated" | "not_started" | "game_over" | "stale" | "not_your_turn" | "off_board" | "occupied" | "not_adjacent" | "no_flip" | "no_offer" | "already_offered" | "not_allowed" | "bad_code" | "rate_limited" | "bad_record" | "unavailable" | "bad_key" | "not_signed_in" | "bad_credentials" | "name_taken" | "unknown_player" | "unknown_tournament" | "not_now";

/**
 * The options of a new room. An unknown field is refused, so that a misspelt option is never dropped.
 */
export type Create = {
/**
 * The game's ID. It is required, unless a `record` supplies it.
 */
game?: string | null,
/**
 * Who takes the other seat. It is required, unless a `record` supplies it.
 */
opponent?: Opponent | null,
/**
 * Who gets the first seat; the creator by default.
 */
first?: First | null,
/**
 * Ends the game after this many turns each, counted from its start.
 */
turns?: number | null,
/**
 * The computer's strength.
 */
level?: Level | null,
/**
 * The time control. Without one, a game waits for as long as it takes.
 */
clock?: TimeControl | null,
/**
 * Lists the room in the lobby. Its game must then have an end.
 */
public?: boolean,
/**
 * What to call the creator.
 */
name?: Name | null,
/**
 * Makes the room's random choices repeatable. At most [`MAX_SEED`](Self::MAX_SEED).
 */
seed?: number | null,
/**
 * The seat's secret. Creating again with the same one gives the same room.
 */
token?: Token | null,
/**
 * A saved game to continue, whose tags fill in the fields that are left out.
 */
record?: string | null,
/**
 * How many of the saved game's moves to keep. By default, all.
 */
at?: number | null,
/**
 * Challenges the player with this name: the other seat is theirs alone.
 */
invite?: string | null,
/**
 * Plays for ratings. That needs two players who are signed in, the usual start, an end, and `clock` or `days`.
 */
rated?: boolean,
/**
 * Makes it a slow game, with from 1 to [`MAX_DAYS`](Self::MAX_DAYS) days for each move in place of a `clock`.
 */
days?: number | null,
/**
 * Starts after a few moves that the computer finds balanced, in a game whose description allows that.
 */
random_opening?: boolean, };

/**
 * A game's board, pieces and rules in words.
 */
export type Description = {
/**
 * The ID that `create` takes.
 */
game: string,
/**
 * The name that people see.
 */
title: string,
/**
 * Where the pieces stand.
 */
layout: Layout,
/**
 * One label for each row, from the top.
 */
rows: Array<string>,
/**
 * One label for each column, from the left.
 */
columns: Array<string>,
/**
 * Each seat's piece.
 */
pieces: [Piece, Piece],
/**
 * The goal and the main rule in one line, for a first board. The first release has none.
 */
goal?: string | null,
/**
 * The rules, a sentence or two each.
 */
rules: Array<string>,
/**
 * A note to show when choosing who opens, in a game where the first seat does not make the first choice.
 */
opening: string | null,
/**
 * For a game that need not end by itself: the move from which to remind players that they may agree to end.
 */
agree_after: number | null,
/**
 * For a game that need not end by itself: the turn limit to suggest for a match.
 */
match_turns: number | null,
/**
 * Whether one seat's pieces that lie side to side are drawn as one shape.
 */
joined?: boolean,
/**
 * Whether `create` takes `random_opening` for this game.
 */
random_opening?: boolean,
/**
 * The rules in pictures. A welcome leaves them out.
 */
diagrams?: Array<Diagram>, };

/**
 * One move on a small part of a board.
 */
export type Diagram = {
/**
 * What the move shows.
 */
caption: string,
/**
 * The pieces before it.
 */
before: Grid,
/**
 * The mover.
 */
seat: Seat,
/**
 * Where the piece goes, within the part that is shown.
 */
square: Square,
/**
 * The pieces after it.
 */
after: Grid, };

/**
 * A client's message together with its `id`, which is one more field of the same JSON object.
 *
 * An action in a room that has an ID is answered with `done`, or with an `error` that has the same ID. Until then the
 * client may send it again, on any socket, and it still counts once.
 */
export type Envelope = {
/**
 * Without one, the message gets no `done`.
 */
id?: ActionId | null, } & ({ "type": "create" } & Create | { "type": "join",
/**
 * The room to enter.
 */
room: RoomId,
/**
 * What to call this player.
 */
name?: Name | null,
/**
 * The seat's secret. Joining again with the same one gives the same seat.
 */
token?: Token | null, } | { "type": "quick",
/**
 * The game's ID.
 */
game: string,
/**
 * What to call this player.
 */
name?: Name | null,
/**
 * The seat's secret. Asking again with the same one gives the same seat.
 */
token?: Token | null,
/**
 * The rooms in which this player already waits, so that nobody is paired with themselves.
 */
avoid?: Array<RoomId>, } | { "type": "redeem",
/**
 * The room to enter.
 */
room: RoomId,
/**
 * The answer that the other device got to `handoff`.
 */
code: HandoffCode,
/**
 * This device's secret for the seat. Redeeming again with the same one gives the same seat.
 */
token?: Token | null, } | { "type": "resume",
/**
 * The room to enter.
 */
room: RoomId,
/**
 * The seat's secret.
 */
token: Token, } | { "type": "watch",
/**
 * The room to enter.
 */
room: RoomId, } | { "type": "move",
/**
 * The step that this answers, so that sending it twice plays it once.
 */
step: Step,
/**
 * Where the piece goes.
 */
square: Square, } | { "type": "resign" } | { "type": "abort" } | { "type": "claim" } | { "type": "chat",
/**
 * One line.
 */
text: ChatText, } | { "type": "handoff" } | { "type": "hint",
/**
 * The step of the position for which the hint is wanted.
 */
step?: Step | null, } | { "type": "ping" } | { "type": "offer",
/**
 * The proposal.
 */
what: Proposal,
/**
 * The step that the sender saw. If the position has changed since, the message is refused as `stale`.
 */
step?: Step | null, } | { "type": "accept",
/**
 * The proposal.
 */
what: Proposal,
/**
 * The step that the sender saw. If the position has changed since, the message is refused as `stale`.
 */
step?: Step | null, } | { "type": "decline",
/**
 * The proposal.
 */
what: Proposal,
/**
 * The step that the sender saw. If the position has changed since, the message is refused as `stale`.
 */
step?: Step | null, } | { "type": "key",
/**
 * The key, as its operator gave it out.
 */
key: string, } | { "type": "withdraw",
/**
 * The proposal.
 */
what: Proposal, } | { "type": "start_clocks" } | { "type": "set_name",
/**
 * What to call them from now on.
 */
name: Name,
/**
 * Which of the sender's seats is meant. It is needed only at one keyboard.
 */
seat?: Seat | null, } | { "type": "seek" } & Seek | { "type": "subscribe",
/**
 * The list.
 */
to: Topic, } | { "type": "unsubscribe",
/**
 * The list.
 */
from: Topic, });

/**
 * One thing to tell the players. The state that comes with it already includes its effect.
 */
export type Event = { "type": "joined",
/**
 * The seat that was free.
 */
seat: Seat, } | { "type": "placed",
/**
 * The mover.
 */
seat: Seat,
/**
 * Where the piece went.
 */
square: Square, } | { "type": "even_cluster",
/**
 * The mover, whose pieces these were.
 */
seat: Seat,
/**
 * The whole cluster, the new piece included.
 */
squares: Array<Square>, } | { "type": "flipped",
/**
 * The mover, whose stones these now are.
 */
seat: Seat,
/**
 * The flipped stones.
 */
squares: Array<Square>, } | { "type": "passed",
/**
 * The seat that cannot move.
 */
seat: Seat, } | { "type": "taken_back",
/**
 * How many moves were undone.
 */
moves: number, } | { "type": "offered",
/**
 * Who made it.
 */
seat: Seat,
/**
 * What they propose.
 */
what: Proposal, } | { "type": "declined",
/**
 * Who turned it down.
 */
seat: Seat,
/**
 * What was proposed.
 */
what: Proposal,
/**
 * The computer's reason, as a sentence.
 */
why?: string | null, } | { "type": "withdrawn",
/**
 * Who had made it.
 */
seat: Seat,
/**
 * What was proposed.
 */
what: Proposal, } | { "type": "redeemed",
/**
 * The seat that the code opened.
 */
seat: Seat, } | { "type": "adopted",
/**
 * The seat.
 */
seat: Seat, } | { "type": "named",
/**
 * That player's seat.
 */
seat: Seat, } | { "type": "chat",
/**
 * The speaker.
 */
seat: Seat,
/**
 * What they said.
 */
text: string, } | { "type": "resumed" } | { "type": "paused" } | { "type": "rematch",
/**
 * The new room.
 */
room: RoomId, } | { "type": "ended" };

/**
 * An addition to the protocol, which a client may use only if the server's welcome names it.
 */
export type Feature = "delivery" | "players" | "study";

/**
 * Who gets the first seat.
 */
export type First = "me" | "opponent" | "random";

/**
 * The answer of `GET /api/v1/games`.
 */
export type Games = {
/**
 * Each game, with its diagrams.
 */
games: Array<Description>,
/**
 * The match lengths, clocks and levels to offer for a new game.
 */
presets: Presets,
/**
 * It is there if the server has players who sign in.
 */
accounts?: Accounts | null,
/**
 * It is there if the server has the routes of the study board.
 */
study?: Study | null, };

/**
 * How much a move harmed its player's result. A graver grade compares as greater.
 */
export type Grade = "inaccuracy" | "mistake" | "blunder";

/**
 * One ASCII character for each square: the form of a state's `board` and `options`.
 */
export type Grid = Array<string>;

/**
 * The answer to `handoff`, for the socket that asked.
 */
export type Handoff = {
/**
 * What to `redeem` on the other device.
 */
code: HandoffCode,
/**
 * How long the code stays valid.
 */
expires_in_ms: number, };

/**
 * A short-lived, one-use secret that opens a seat. It is written and read like a room's ID.
 */
export type HandoffCode = string;

/**
 * One page of a game's moves: the answer of `GET /api/v1/rooms/{id}/moves`.
 */
export type History = {
/**
 * The room's step when the page was read. Pages that were read at an older step may have been changed by a
 * takeback.
 */
step: Step,
/**
 * How many moves the whole game has.
 */
total: number,
/**
 * How many moves come before this page.
 */
from: number,
/**
 * The page, in order.
 */
moves: Array<PastMove>, };

/**
 * Where pieces stand on a board.
 */
export type Layout = "squares" | "intersections";

/**
 * How well the computer plays.
 */
export type Level = "random" | "easy" | "medium" | "hard" | "expert" | "master";

/**
 * One public room.
 */
export type Listing = {
/**
 * What to join or watch.
 */
room: RoomId,
/**
 * The game's ID.
 */
game: string,
/**
 * The game's name for people.
 */
title: string,
/**
 * Each seat's player, or `None` for a free seat.
 */
players: [Player | null, Player | null],
/**
 * The turn limit.
 */
turns: number | null,
/**
 * The time control, unless the game has `days`.
 */
clock: TimeControl | null,
/**
 * In a slow game, the days for each move.
 */
days?: number | null,
/**
 * Whether the game is played for ratings.
 */
rated?: boolean,
/**
 * In an open room: the rating at this game of the player who waits, unless that is a guest.
 */
rating?: Rating | null, };

/**
 * The answer of `GET /api/v1/lobby`. A room is listed only while one of its players is connected.
 */
export type Lobby = {
/**
 * Rooms with a free seat, the longest waiting first.
 */
open: Array<Listing>,
/**
 * Games to watch.
 */
playing: Array<Listing>,
/**
 * The public tournaments that are not over, the newest first.
 */
tournaments?: Array<TournamentSummary>, };

/**
 * A player's name in any script: trimmed, short, and free of control characters. An empty one means "none".
 */
export type Name = string;

/**
 * A proposal that awaits the other seat's answer. It lapses when the position changes.
 */
export type Offer = {
/**
 * Who made it.
 */
seat: Seat,
/**
 * What they propose.
 */
what: Proposal, };

/**
 * Who plays against a room's creator.
 */
export type Opponent = "human" | "computer" | "local";

/**
 * How a game ended.
 */
export type Outcome = {
/**
 * The seat that won. `None` for a draw, and for an aborted game.
 */
winner: Seat | null,
/**
 * What ended it.
 */
reason: Reason, };

/**
 * One move of a game.
 */
export type PastMove = {
/**
 * The mover.
 */
seat: Seat,
/**
 * Where the piece went.
 */
square: Square,
/**
 * Each seat's pieces after the move.
 */
score: [number, number], };

/**
 * How one seat's pieces look. Clients also give the two seats different shapes.
 */
export type Piece = {
/**
 * The colour as a word, such as `red`.
 */
colour: string,
/**
 * The colour as red, green and blue.
 */
rgb: [number, number, number], };

/**
 * Whoever holds a seat.
 */
export type Player = {
/**
 * The name that they gave, or else the seat's.
 */
name: string,
/**
 * A person, or the server's computer.
 */
kind: PlayerKind,
/**
 * The computer's strength.
 */
level?: Level | null,
/**
 * Whether this is a person who gave no name, so that `name` is the seat's.
 */
unnamed?: boolean,
/**
 * The name of the account that holds the seat. A guest has none, whatever `name` they typed.
 */
player?: string | null,
/**
 * Whether that account is a program's.
 */
bot?: boolean, };

/**
 * Who makes a seat's moves.
 */
export type PlayerKind = "human" | "computer";

/**
 * Who is in a room. It is never stored.
 */
export type Presence = {
/**
 * Whether each seat is open on any socket. The computer's always is.
 */
connected: [boolean, boolean],
/**
 * How many sockets are watching.
 */
watchers: number,
/**
 * While one player of a running timed game is gone: how long until the other may `claim`.
 */
claim_in_ms: number | null,
/**
 * While the clocks are paused and one player is back: how long until that one may send `start_clocks`.
 */
start_clocks_in_ms?: number | null, };

/**
 * What a new-game form lists, each in the order in which to show it. A `create` may also ask for other values.
 *
 * A list that a server leaves out reads as the default one, except that the levels then end at `expert`.
 */
export type Presets = {
/**
 * Match lengths, in turns for each player.
 */
turns: Array<number>,
/**
 * Time controls.
 */
clocks: Array<TimeControl>,
/**
 * The computer's levels, the weakest first.
 */
levels: Array<Level>,
/**
 * The days for each move of a slow game. A server that lists none has no slow games.
 */
days?: Array<number>,
/**
 * The time controls that `seek` takes. A server that lists none takes neither `seek` nor `subscribe`.
 */
quick_clocks?: Array<TimeControl>, };

/**
 * Something that needs both players' consent.
 */
export type Proposal = "end" | "takeback" | "rematch";

/**
 * What ended a game.
 */
export type Reason = "board_full" | "no_moves" | "agreed" | "turn_limit" | "resigned" | "timeout" | "abandoned" | "aborted";

/**
 * One game of a file.
 */
export type RecordEntry = SavedGame | {
/**
 * Where and why, for a person.
 */
error: string, };

/**
 * The answer of `POST /api/v1/records`.
 */
export type Records = {
/**
 * The file's games, in order. At least one of them could be read.
 */
games: Array<RecordEntry>, };

/**
 * An `error` message. It goes to the sender alone, and nothing has changed.
 */
export type Refusal = {
/**
 * The cause, for a program.
 */
code: Code,
/**
 * The cause and what to do next, for a person.
 */
message: string,
/**
 * The ID of the message that is refused, if it had one.
 */
id?: ActionId | null, };

/**
 * Eight characters of Crockford base 32, shown as `K7QM-2XPD`.
 */
export type RoomId = string;

/**
 * A saved game in our own format, with a summary to show in a list.
 */
export type SavedGame = {
/**
 * The text that `create` takes.
 */
record: string,
/**
 * The game's ID.
 */
game: string,
/**
 * Each seat's name.
 */
players: [string, string],
/**
 * How many moves were made.
 */
moves: number,
/**
 * Each seat's pieces after the last move.
 */
score: [number, number],
/**
 * How the game ended, if it has.
 */
result: Outcome | null,
/**
 * The names and values of its other tags, such as `Event` and `Date`, in the file's order.
 */
tags?: Array<[string, string]>, };

/**
 * One side of a game: `0` or `1` on the wire, and `Player 1` or `Player 2` to people.
 */
export type Seat = 0 | 1;

/**
 * The results of a run of rematches, this game's included once it is over. An aborted game does not count.
 */
export type Series = {
/**
 * The games won by whoever now has each seat.
 */
wins: [number, number],
/**
 * The games drawn.
 */
draws: number,
/**
 * Whether the players' seats are the reverse of those that they had in the first game.
 */
swapped?: boolean, };

/**
 * One text frame from the server.
 */
export type ServerMessage = { "type": "welcome" } & Welcome | { "type": "update" } & Update | { "type": "presence" } & Presence | { "type": "handoff" } & Handoff | { "type": "hint",
/**
 * The step that it is for.
 */
step: Step,
/**
 * Where to play.
 */
square: Square, } | { "type": "pong" } | { "type": "error" } & Refusal | { "type": "done",
/**
 * The ID that the action carried.
 */
id: ActionId, } | { "type": "lobby" } & Lobby | { "type": "games" } & GameList | { "type": "tournament" } & Tournament | { "type": "entrant" } & EntrantStatus | { "type": "tournament_boards" } & TournamentBoards;

/**
 * A square or an intersection, counted from 0 at the top left: `[row, column]` on the wire.
 *
 * Whether it lies on the board is for the game to say.
 */
export type Square = [number, number];

/**
 * A room as it stands. It holds the position and never the history, so its size does not grow with the game.
 */
export type State = {
/**
 * The game's ID, such as `odd-clusters`.
 */
game: string,
/**
 * Whether play has begun, or ended.
 */
status: Status,
/**
 * Rises with every change of any kind.
 */
seq: number,
/**
 * Rises whenever the position changes.
 */
step: Step,
/**
 * The seat whose turn it is. `None` while a seat is free, and after the end.
 */
to_move: Seat | null,
/**
 * Each seat's pieces on the board.
 */
score: [number, number],
/**
 * How the game ended, once it has.
 */
result: Outcome | null,
/**
 * Each seat's player, or `None` for a free seat.
 */
players: [Player | null, Player | null],
/**
 * The moves made so far by both players. A stone that the rules place at the start is not counted.
 */
moves: number,
/**
 * The turns that each player gets, where there is a limit.
 */
turns: number | null,
/**
 * Where the latest piece was placed, even if it was cleared.
 */
last_move: Square | null,
/**
 * The offers that await an answer.
 */
offers: Array<Offer>,
/**
 * The clocks of a timed game.
 */
clock?: Clocks | null,
/**
 * Whether the lobby lists the room.
 */
public?: boolean,
/**
 * Whether either player may still abort, because not both have moved.
 */
abortable?: boolean,
/**
 * In a rematch, the running score.
 */
series?: Series | null,
/**
 * The room of the rematch, which the same tokens open.
 */
next_room?: RoomId | null,
/**
 * Whether the game is played for ratings. It then has no takeback.
 */
rated?: boolean,
/**
 * In a slow game, the days for each move. Its `clock` starts again from that with every move.
 */
days?: number | null,
/**
 * In a challenge that has not been accepted: whom the free seat is for.
 */
invitation?: Invitation | null,
/**
 * In a tournament's game: which. It has no abort, takeback or rematch, and a late first move forfeits it.
 */
tournament?: TournamentGame | null,
/**
 * The pieces.
 */
board: Grid,
/**
 * What the seat to move may play.
 */
options: Grid, };

/**
 * Whether a room's game is still to start, under way, or over.
 */
export type Status = "waiting" | "playing" | "over";

/**
 * A number that identifies one position of a room, and never repeats there. A move carries the step of the position in
 * which it is made.
 */
export type Step = number;

/**
 * Each player's time at the start, and what each move adds. People write it as minutes and seconds: `5+3`.
 */
export type TimeControl = {
/**
 * Each player's time at the start: from one second to one day.
 */
initial_ms: number,
/**
 * The time that each move adds: at most one hour.
 */
increment_ms: number, };

/**
 * A version 4 UUID. Whoever holds it may play its seat, so it has no `Display`, and `Debug` hides it.
 */
export type Token = string;

/**
 * One change to a room.
 */
export type Update = {
/**
 * What happened, in order.
 */
events: Array<Event>,
/**
 * The room afterwards.
 */
state: State, };

/**
 * The answer to `create`, `join`, `resume` and `watch`.
 */
export type Welcome = {
/**
 * The room entered.
 */
room: RoomId,
/**
 * The secret that returns to these seats. A watcher has none. A signed-in player's opens nothing without a session.
 */
token: Token | null,
/**
 * The seats that this socket plays: none for a watcher, both at one keyboard.
 */
seats: Array<Seat>,
/**
 * The room as it stands.
 */
state: State,
/**
 * How to draw and explain the game.
 */
description: Description,
/**
 * The latest lines of chat, the oldest first.
 */
chat?: Array<ChatLine>,
/**
 * The room's invitation link, from a server that knows its public address.
 */
link?: string | null,
/**
 * Whether this server has chat switched off.
 */
no_chat?: boolean,
/**
 * What this server can do that the first release could not.
 */
features?: Array<Feature>,
/**
 * When the room was made, in milliseconds since 1970.
 */
created_at?: number | null, };

/**
 * Who may use a server that has players, and whom it takes the caller for.
 */
export type Accounts = {
/**
 * Who may sign up.
 */
sign_up: SignUp,
/**
 * Whether somebody who is not signed in may take a seat.
 */
guests: boolean,
/**
 * Whether organising a tournament needs the club's key.
 */
key?: boolean,
/**
 * The caller's name, if the request showed a session that is valid.
 */
player?: string | null,
/**
 * Whether the caller's account is a bot's.
 */
bot?: boolean, };

/**
 * The body of `POST /api/v1/players`, which signs up, and of `POST /api/v1/sessions`, which signs in.
 */
export type Credentials = {
/**
 * The player's name, in any letter case.
 */
name: string,
/**
 * The password, as it was typed.
 */
password: Secret,
/**
 * On signing up: the club's key, where the server asks for it.
 */
key?: Secret | null,
/**
 * On signing up: marks the account as a program's, for good.
 */
bot?: boolean,
/**
 * What the list of sessions calls this one, such as `Firefox on Linux`.
 */
device?: string | null,
/**
 * Whether others use this computer too. The session then ends with the browser, or after two unused hours.
 */
shared?: boolean, };

/**
 * One page of games.
 */
export type GameList = {
/**
 * Challenges to the player and games that await their move, then other unfinished ones, then the latest to end.
 */
games: Array<GameSummary>,
/**
 * If there are more: the value of `page` that gives them.
 */
next?: string | null, };

/**
 * A room, as a list shows it.
 */
export type GameSummary = {
/**
 * What to join or watch.
 */
room: RoomId,
/**
 * The game's ID.
 */
game: string,
/**
 * Whether play has begun, or ended.
 */
status: Status,
/**
 * Each seat's player, or `None` for a free seat.
 */
players: [Player | null, Player | null],
/**
 * The seats of the player whose list this is. There are none in a challenge to them.
 */
seats: Array<Seat>,
/**
 * When the room was made, in milliseconds since 1970.
 */
created_at: number,
/**
 * When the game ended, if it has.
 */
ended_at: number | null,
/**
 * How the game ended, if it has.
 */
result: Outcome | null,
/**
 * The seat whose turn it is.
 */
to_move: Seat | null,
/**
 * How long that seat had left when this was sent, if its move has a deadline.
 */
time_left_ms?: number | null,
/**
 * The moves made so far by both players.
 */
moves: number,
/**
 * Each seat's pieces on the board.
 */
score: [number, number],
/**
 * The pieces.
 */
board: Grid,
/**
 * Where the latest piece was placed.
 */
last_move: Square | null,
/**
 * The turns that each player gets, where there is a limit.
 */
turns: number | null,
/**
 * The time control, unless the game has `days`.
 */
clock: TimeControl | null,
/**
 * In a slow game, the days for each move.
 */
days?: number | null,
/**
 * Whether the game is played for ratings.
 */
rated?: boolean,
/**
 * What the result did to each seat's rating, if it counted.
 */
rating_changes?: [RatingChange, RatingChange] | null,
/**
 * In a challenge that has not been accepted: whom the free seat is for.
 */
invitation?: Invitation | null,
/**
 * In a tournament's game: which.
 */
tournament?: TournamentGame | null,
/**
 * In a tournament's game: each seat's clock, as it stood when the present turn began or the game ended.
 */
clocks_ms?: [number, number] | null, };

/**
 * A seat that a guest holds.
 */
export type GuestSeat = {
/**
 * The seat's room.
 */
room: RoomId,
/**
 * The secret that opens it.
 */
token: Token, };

/**
 * The player for whom a room's free seat is kept.
 */
export type Invitation = {
/**
 * Their name.
 */
player: string,
/**
 * Whether they have said no, which aborted the game.
 */
declined?: boolean, };

/**
 * The answer of `GET /api/v1/ladders/{game}`: one page of those who have a rated result, the highest first.
 */
export type Ladder = {
/**
 * The page.
 */
players: Array<LadderEntry>,
/**
 * If there are more: the value of `page` that gives them.
 */
next?: string | null, };

/**
 * One line of a ladder.
 */
export type LadderEntry = {
/**
 * The place, from 1.
 */
rank: number,
/**
 * The player's name.
 */
name: string,
/**
 * Whether the account is a program's.
 */
bot?: boolean,
/**
 * The rating at this game.
 */
rating: Rating, };

/**
 * The answer of `GET /api/v1/me`: what only the player may see of their account.
 */
export type Me = {
/**
 * The name, as it was registered.
 */
name: string,
/**
 * Where the player is signed in, the latest used first.
 */
sessions: Array<SessionEntry>,
/**
 * The names of those whom the player has blocked.
 */
blocked: Array<string>, };

/**
 * The body of a request for which a player must type their password again.
 */
export type PasswordCheck = {
/**
 * The present password.
 */
password: Secret,
/**
 * For a change of password: the one that replaces it.
 */
new_password?: Secret | null, };

/**
 * The answer of `GET /api/v1/players/{name}`.
 */
export type Profile = {
/**
 * The name, as it was registered.
 */
name: string,
/**
 * Whether the account is a program's.
 */
bot?: boolean,
/**
 * When the player signed up, in milliseconds since 1970.
 */
created_at: number,
/**
 * A rating for each game's ID, played or not.
 */
ratings: { [key in string]: Rating },
/**
 * For each game with a rated result: the time and the rating after each of the latest 100, the oldest first.
 */
history: { [key in string]: Array<[number, number]> },
/**
 * If another player asks: how their games against this one have ended, for the one who asks.
 */
record?: Tally | null,
/**
 * Whether the player who asks has blocked this one.
 */
blocked?: boolean, };

/**
 * A player's strength at one game, in whole points.
 */
export type Rating = {
/**
 * It starts at 1500.
 */
rating: number,
/**
 * How uncertain the rating is. It starts at 350.
 */
deviation: number,
/**
 * How many results have counted.
 */
games: number,
/**
 * Whether the deviation is still too large for the rating to mean much. People write such a one as `1662?`.
 */
provisional: boolean, };

/**
 * What one result did to one player's rating.
 */
export type RatingChange = {
/**
 * The rating before the game.
 */
before: number,
/**
 * The rating after it.
 */
after: number, };

/**
 * A password, a session or a key. It has no `Display`, and `Debug` hides it.
 */
export type Secret = string;

/**
 * The terms on which a player wants to be paired with a stranger.
 */
export type Seek = {
/**
 * The game's ID.
 */
game: string,
/**
 * One of the server's `quick_clocks`; 5+3 by default.
 */
clock?: TimeControl | null,
/**
 * Whether the game is to be rated. Only a player who is signed in may ask for that.
 */
rated?: boolean,
/**
 * What to call a guest.
 */
name?: Name | null,
/**
 * The seat's secret. Asking again with the same one gives the same seat.
 */
token?: Token | null,
/**
 * The rooms in which this guest already waits, so that nobody is paired with themselves.
 */
avoid?: Array<RoomId>, };

/**
 * One place in which a player is signed in.
 */
export type SessionEntry = {
/**
 * What ends it, in `DELETE /api/v1/sessions/{id}`. It is no secret.
 */
id: string,
/**
 * What its client called itself. It may be empty.
 */
device: string,
/**
 * When it began, in milliseconds since 1970.
 */
created_at: number,
/**
 * When it was last used, to within ten minutes.
 */
used_at: number,
/**
 * Whether it is the one that asks.
 */
current: boolean, };

/**
 * Who may sign up.
 */
export type SignUp = "open" | "key" | "closed";

/**
 * The answer to signing up or in.
 */
export type SignedIn = {
/**
 * What later requests show, as `Authorization: Bearer SESSION`. A browser gets it as a cookie too.
 */
session: Secret,
/**
 * The player's name, as it was registered.
 */
player: string, };

/**
 * A count of results.
 */
export type Tally = {
/**
 * The games won.
 */
wins: number,
/**
 * The games drawn.
 */
draws: number,
/**
 * The games lost.
 */
losses: number, };

/**
 * A list to which a socket can subscribe.
 */
export type Topic = "lobby" | "games" | "boards" | { "tournament": TournamentId } | { "tournament_boards": TournamentId };

/**
 * One player's own part in a tournament, wherever they stand in it.
 */
export type EntrantStatus = {
/**
 * The tournament.
 */
tournament: TournamentId,
/**
 * Their line in the standings, unless they have not entered.
 */
standing: Standing | null,
/**
 * Their pairing in the latest round, if they have one.
 */
pairing: Pairing | null,
/**
 * Whether they have the latest round's bye.
 */
bye: boolean, };

/**
 * The body with which an organiser enters somebody. Without `player`, or without a body, the caller is entered.
 */
export type NamedPlayer = {
/**
 * Their name, in any letter case.
 */
player?: string | null, };

/**
 * The body that starts a round. It names the round, so that sending it twice starts one.
 */
export type NewRound = {
/**
 * From 1.
 */
number: number, };

/**
 * The body of `POST /api/v1/tournaments`.
 */
export type NewTournament = {
/**
 * What to call it: one line of at most [`MAX_NAME_CHARS`](Self::MAX_NAME_CHARS).
 */
name: string,
/**
 * The game's ID.
 */
game: string,
/**
 * How players are paired.
 */
system: PairingSystem,
/**
 * How many rounds a Swiss has. By default that follows from the number of entrants when it starts.
 */
rounds?: number | null,
/**
 * Whether everybody in a round robin meets twice, once in each seat.
 */
double?: boolean,
/**
 * Each game's time control. Give this or `days`.
 */
clock?: TimeControl | null,
/**
 * The days for each move, in a league of slow games.
 */
days?: number | null,
/**
 * Each game's turn limit. A game that has no end of its own gets its usual match length by default.
 */
turns?: number | null,
/**
 * Whether the games are played for ratings.
 */
rated?: boolean,
/**
 * Whether the lobby lists it. Otherwise people need its link.
 */
public?: boolean,
/**
 * Starts each round after the first by itself, this long after the one before has ended.
 */
pause_seconds?: number | null,
/**
 * How long each player has for their first move, with a `clock`. The default is 120.
 */
first_move_seconds?: number | null,
/**
 * The club's key, where the server has one.
 */
key?: Secret | null, };

/**
 * Two players who meet in a round.
 */
export type Pairing = {
/**
 * Its number in the round, from 1.
 */
board: number,
/**
 * Their names, by seat.
 */
players: [string, string],
/**
 * Where they play. In a round robin there is none if either has withdrawn or is excused.
 */
room: RoomId | null,
/**
 * What each seat got, once there is a result.
 */
points: [Points, Points] | null,
/**
 * Each seat's pieces at the end, where that is known.
 */
score?: [number, number] | null,
/**
 * Whether the loser made no first move in time, or was absent.
 */
forfeit?: boolean,
/**
 * Whether the organiser set this result.
 */
set?: boolean, };

/**
 * How a tournament's players are paired.
 */
export type PairingSystem = "swiss" | "round_robin";

/**
 * A score in a tournament. On the wire it is a number, such as `2.5`.
 */
export type Points = number;

/**
 * One round's games.
 */
export type Round = {
/**
 * From 1.
 */
number: number,
/**
 * In the order of their boards.
 */
pairings: Array<Pairing>,
/**
 * Who gets a point without a game, because the number of players is odd.
 */
bye: string | null, };

/**
 * The body that sets or corrects a pairing's result.
 */
export type SetResult = {
/**
 * By seat: `[1, 0]`, `[0.5, 0.5]`, `[0, 1]`, or `[0, 0]` if neither came.
 */
points: [Points, Points],
/**
 * Each seat's pieces at the end, for the tie-break. Without it, the game adds nothing to that.
 */
score?: [number, number] | null, };

/**
 * One entrant's line in the standings.
 */
export type Standing = {
/**
 * From 1. Those who are level on all three counts share one.
 */
rank: number,
/**
 * Their name.
 */
player: string,
/**
 * Whether their account is a program's.
 */
bot?: boolean,
/**
 * Their rating at this game when they entered.
 */
rating: number,
/**
 * One for a win or a bye, and a half for a draw.
 */
points: Points,
/**
 * The first tie-break: the sum of their opponents' points.
 */
buchholz: Points,
/**
 * The second tie-break: their pieces less their opponents', over all their games.
 */
piece_difference: number,
/**
 * Why they are paired no more, if they have withdrawn.
 */
withdrawn?: Withdrawal | null,
/**
 * The rounds, past or to come, from which they are excused.
 */
excused?: Array<number>, };

/**
 * A tournament with its pairings and standings.
 */
export type Tournament = {
/**
 * Rises with every change.
 */
seq: number,
/**
 * How many pairings of the latest round have no result yet.
 */
unfinished: number,
/**
 * If the next round will start by itself: how long that was from when this was sent.
 */
next_round_in_ms?: number | null,
/**
 * Its link, from a server that knows its public address.
 */
link?: string | null,
/**
 * The rounds that have begun, in order. A subscriber gets only the latest, with its first pairings.
 */
rounds: Array<Round>,
/**
 * The entrants, the leader first. A subscriber gets only the first ones.
 */
standings: Array<Standing>,
/**
 * What to enter or follow.
 */
id: TournamentId,
/**
 * What its organiser called it.
 */
name: string,
/**
 * The organiser's name.
 */
organiser: string,
/**
 * The game's ID.
 */
game: string,
/**
 * How players are paired.
 */
system: PairingSystem,
/**
 * Whether everybody in a round robin meets twice.
 */
double?: boolean,
/**
 * Each game's time control, unless it has `days`.
 */
clock: TimeControl | null,
/**
 * In a league of slow games, the days for each move.
 */
days: number | null,
/**
 * Each game's turn limit.
 */
turns: number | null,
/**
 * Whether the games are played for ratings.
 */
rated: boolean,
/**
 * Whether the lobby lists it.
 */
public: boolean,
/**
 * The pause between rounds, if they start by themselves.
 */
pause_seconds: number | null,
/**
 * How long a player has for their first move, before they forfeit.
 */
first_move_seconds: number,
/**
 * When it was announced, in milliseconds since 1970.
 */
created_at: number,
/**
 * `waiting` while entries are open, `playing` from the first round, and `over`.
 */
status: Status,
/**
 * Why it is over.
 */
ending?: TournamentEnding | null,
/**
 * How many rounds have begun.
 */
round: number,
/**
 * How many rounds it is to have. Until it starts, that may depend on the entries.
 */
planned_rounds: number,
/**
 * How many players the standings have.
 */
entrants: number, };

/**
 * The games of a tournament's latest round, as they stand.
 */
export type TournamentBoards = {
/**
 * The tournament.
 */
tournament: TournamentId,
/**
 * At most [`MAX_GAMES`](Self::MAX_GAMES), in the order of their boards. Finished ones are the first to be left out.
 */
games: Array<GameSummary>, };

/**
 * Why a tournament is over.
 */
export type TournamentEnding = "completed" | "organiser" | "no_pairing" | "too_few_players" | "idle";

/**
 * A room's place in a tournament.
 */
export type TournamentGame = {
/**
 * The tournament.
 */
id: TournamentId,
/**
 * Its name.
 */
name: string,
/**
 * The round, from 1.
 */
round: number,
/**
 * The board in that round, from 1.
 */
board: number, };

/**
 * A tournament's ID. It is written and read as a [`RoomId`] is, but names no room.
 */
export type TournamentId = string;

/**
 * The answer of `GET /api/v1/me/tournaments`.
 */
export type TournamentList = {
/**
 * Those that are not over, and then the others, each the newest first.
 */
tournaments: Array<TournamentSummary>, };

/**
 * A tournament as a list shows it.
 */
export type TournamentSummary = {
/**
 * What to enter or follow.
 */
id: TournamentId,
/**
 * What its organiser called it.
 */
name: string,
/**
 * The organiser's name.
 */
organiser: string,
/**
 * The game's ID.
 */
game: string,
/**
 * How players are paired.
 */
system: PairingSystem,
/**
 * Whether everybody in a round robin meets twice.
 */
double?: boolean,
/**
 * Each game's time control, unless it has `days`.
 */
clock: TimeControl | null,
/**
 * In a league of slow games, the days for each move.
 */
days: number | null,
/**
 * Each game's turn limit.
 */
turns: number | null,
/**
 * Whether the games are played for ratings.
 */
rated: boolean,
/**
 * Whether the lobby lists it.
 */
public: boolean,
/**
 * The pause between rounds, if they start by themselves.
 */
pause_seconds: number | null,
/**
 * How long a player has for their first move, before they forfeit.
 */
first_move_seconds: number,
/**
 * When it was announced, in milliseconds since 1970.
 */
created_at: number,
/**
 * `waiting` while entries are open, `playing` from the first round, and `over`.
 */
status: Status,
/**
 * Why it is over.
 */
ending?: TournamentEnding | null,
/**
 * How many rounds have begun.
 */
round: number,
/**
 * How many rounds it is to have. Until it starts, that may depend on the entries.
 */
planned_rounds: number,
/**
 * How many players the standings have.
 */
entrants: number, };

/**
 * Why an entrant is paired no more.
 */
export type Withdrawal = "own" | "organiser" | "forfeits";

/**
 * A start and the moves from it. It is the body of most study requests, which are about the position at its end.
 */
export type Line = {
/**
 * The game's ID.
 */
game: string,
/**
 * The position before the first move, in any form that the server reads. By default, the game's usual start.
 */
start?: string | null,
/**
 * The turns that each player gets, where there is a limit.
 */
turns?: number | null,
/**
 * Both players' moves, with no passes.
 */
moves: Array<Square>, };

/**
 * A line that the rules allow, with one page of its positions: the answer of `POST /api/v1/study/positions`.
 */
export type LinePage = {
/**
 * The whole line, with its `start` as a `Start` tag would have it.
 */
line: Line,
/**
 * How many moves lead to the first of `positions`.
 */
from: number,
/**
 * The positions in order, to the line's end or to the end of the page.
 */
positions: Array<LinePosition>,
/**
 * The whole line as a saved game with no names, tags or declared result. `create` takes it, to play from its end.
 */
record: string,
/**
 * The whole line as text to copy: `f5d6c3` in classic Othello, and otherwise the same as `record`.
 */
transcript: string,
/**
 * A link that opens the whole line, relative to the server's address. It starts with `study#`.
 */
link: string, };

/**
 * One position of a line.
 */
export type LinePosition = {
/**
 * What the move that led here did. The start has none.
 */
events: Array<Event>,
/**
 * The board and the legal squares. It has no players, and is `over` only if the rules allow no further move.
 */
state: State,
/**
 * The position as text to copy, which a line takes as its `start`.
 */
text: string, };

/**
 * What one legal move is worth.
 */
export type SquareValue = {
/**
 * The move.
 */
square: Square,
/**
 * How far the first seat is ahead after it, as in a verdict.
 */
value: number,
/**
 * Whether `value` is that of perfect play, and not an estimate.
 */
exact: boolean, };

/**
 * What a server's study board can do.
 */
export type Study = {
/**
 * Whether the computer values and reviews any line. If the operator has turned that off, it reviews finished rooms only.
 */
evaluates: boolean, };

/**
 * A game as it was recorded: the answer of `POST /api/v1/study/game` and of `GET /api/v1/rooms/{id}/study`.
 */
export type StudyGame = {
/**
 * Each seat's name, kind and level.
 */
players: [Player, Player],
/**
 * How the game ended, if it has. A resignation shows only here, and not in the last position.
 */
result: Outcome | null,
/**
 * The time control of a timed game.
 */
clock: TimeControl | null,
/**
 * The names and values of its other tags, such as `Event` and `Date`, in the file's order.
 */
tags: Array<[string, string]>,
/**
 * Its moves, and the first page of its positions.
 */
played: LinePage, };

/**
 * What the computer makes of one position: the answer of `POST /api/v1/study/values`.
 */
export type Values = {
/**
 * How far the first seat is ahead, in pieces of final lead. Below zero, the second seat is ahead.
 */
value: number,
/**
 * Whether `value` is that of perfect play, and not an estimate.
 */
exact: boolean,
/**
 * Every legal move, from the mover's best to the worst.
 */
moves: Array<SquareValue>,
/**
 * The best play from here, for both sides, with no passes.
 */
best_line: Array<Square>,
/**
 * The `effort` to ask for next, for better values. `None` once these are the best that the server has.
 */
next_effort: number | null, };
