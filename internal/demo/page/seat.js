// The page's line to the stand-in. Messages and commands have Discord's own shapes.

/**
 * @typedef {{id: string, global_name: string, bot?: boolean}} User
 * @typedef {{id: string, name: string}} Named
 * @typedef {{name: string, value: string | number}} Choice
 * @typedef {{type: number, name: string, description: string, required?: boolean, autocomplete?: boolean,
 *   choices?: Choice[], options?: Option[], min_value?: number, max_value?: number, max_length?: number}} Option
 * @typedef {{type: number, name: string, description: string, options?: Option[]}} Command
 * @typedef {{id: string, filename: string, url: string, size: number, description?: string,
 *   width?: number, height?: number}} Attachment
 * @typedef {{title?: string, description?: string, color?: number, footer?: {text: string},
 *   image?: {url: string}}} Embed
 * @typedef {{type: number, custom_id: string, label?: string, description?: string, style?: number,
 *   disabled?: boolean, placeholder?: string, value?: string, required?: boolean,
 *   options?: {label: string, value: string, default?: boolean}[],
 *   content?: string, default?: boolean, components?: Component[], component?: Component}} Component
 * @typedef {{id: string, author: User, content: string, timestamp: string, edited_timestamp: string | null, flags: number, mentions?: User[],
 *   embeds: Embed[], attachments: Attachment[], components: Component[], interaction?: {name: string, user: User}}} Message
 * @typedef {{title: string, components: Component[]}} Form
 * @typedef {{me: string, bot: User, people: User[], roles: Named[], channels: Named[], commands: Command[],
 *   examples?: {command: string, line: string}[], messages: Message[], skipped: number,
 *   champions?: string[], events?: {name: string, scheduled_start_time: string, scheduled_end_time: string}[]}} View
 * @typedef {{kind: "post" | "run" | "suggest" | "apply" | "press" | "pick" | "submit" | "skip", name?: string, text?: string,
 *   message?: string, focus?: string, values?: Record<string, string>, files?: [string, File][]}} Action
 * @typedef {{error?: string, form?: Form, form_id?: string, choices?: Choice[]}} Outcome
 * @typedef {(action: Action) => Promise<boolean>} Perform acts, shows the outcome, and tells whether it went well
 */

export const stopped = "The demo has stopped. Run gridbot demo to start it again.";

let address = "";
let unanswered = 0;
/** @type {WebSocket | undefined} */
let stream;

/**
 * Becomes a person in a place, both by number, and follows what they see.
 * @param {number} person
 * @param {number} place
 * @param {(view: View) => void} onView
 * @param {(connected: boolean) => void} onConnection
 */
export function sit(person, place, onView, onConnection) {
  address = `seats/${person}/${place}`;
  stream?.close();
  const opened = new WebSocket(`ws://${location.host}/${address}`);
  stream = opened;
  opened.onmessage = (event) => onView(JSON.parse(event.data));
  opened.onopen = () => onConnection(true);
  opened.onclose = () => {
    if (stream !== opened) return;
    onConnection(false);
    setTimeout(() => stream === opened && sit(person, place, onView, onConnection), 3000);
  };
}

/**
 * Acts, and waits for the bot's first response.
 * @param {Action} action
 * @returns {Promise<Outcome>}
 */
export async function send({ files = [], ...action }) {
  const body = new FormData();
  body.append("action", JSON.stringify(action));
  for (const [option, file] of files) body.append(option, file);
  unanswered++;
  document.body.ariaBusy = "true";
  try {
    return await (await fetch(address, { method: "POST", body })).json();
  } catch {
    return { error: stream?.readyState === WebSocket.OPEN ? "That file could not be sent." : stopped };
  } finally {
    if (--unanswered === 0) document.body.ariaBusy = null;
  }
}
