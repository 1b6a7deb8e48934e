// Draws a message as Discord would.
import { el } from "./dom.js";
import { link, markdown, time } from "./markdown.js";

/** @import {Attachment, Component, Embed, Message, Perform, View} from "./seat.js" */

const flags = { private: 64, thinking: 128 };
const messageCommand = 3;
const buttonStyles = ["", "primary", "", "success", "danger"];

/**
 * @param {Message} message
 * @param {View} view
 * @param {Perform} perform
 */
export function drawMessage(message, view, perform) {
  const { author, interaction } = message;
  const format = formatter(view);
  const embedded = message.embeds.map((embed) => embed.image?.url);
  const apps = view.commands
    .filter((command) => command.type === messageCommand && !author.bot)
    .map(({ name }) => el("button", { className: "app", onclick: () => perform({ kind: "apply", name, message: message.id }) }, name));
  const isPrivate = (message.flags & flags.private) !== 0;
  const isPinged = message.mentions?.some((user) => user.id === view.me);

  return el("article", isPrivate ? "private" : isPinged ? "pinged" : "",
    interaction && el("div", "cause", `${interaction.user.global_name} used `, el("span", "mention", commandName(interaction.name, view))),
    author.bot
      ? el("img", { className: "avatar", src: "icon.svg", alt: "" })
      : el("span", { className: "avatar", ariaHidden: "true" }, author.global_name.replace(/(\S)\S*\s*/g, "$1")),
    el("div", "body",
      el("header", {}, el("b", {}, author.global_name), author.bot && el("span", "badge", "APP"),
        time(new Date(message.timestamp), "t"), message.edited_timestamp !== null && el("small", {}, "(edited)"), ...apps),
      (message.flags & flags.thinking) !== 0 && el("div", "thinking", `${author.global_name} is thinking…`),
      message.content && el("div", "text", format(message.content)),
      ...message.attachments.filter((file) => !embedded.includes(file.url)).map(drawFile),
      ...message.embeds.map((embed) => drawEmbed(embed, message.attachments, format)),
      ...message.components.map((row) => el("div", "row", ...(row.components ?? []).map((c) => drawControl(c, message.id, perform)))),
      isPrivate && el("div", "subtext", "Only you can see this")));
}

/** Draws markdown, with the names that a view knows. @param {View} view */
export function formatter(view) {
  return (/** @type {string} */ text) => markdown(text, (sigil, id) => nameOf(view, sigil, id));
}

/** @param {string} name @param {View} view */
function commandName(name, view) {
  return view.commands.some((command) => command.type === messageCommand && command.name === name) ? name : `/${name}`;
}

/** @param {View} view @param {string} sigil @param {string} id */
function nameOf(view, sigil, id) {
  if (sigil === "@") return [view.bot, ...view.people].find((user) => user.id === id)?.global_name;
  /** @type {Record<string, {id: string, name: string}[]>} */
  const lists = { "#": view.channels, "@&": view.roles, "/": view.commands };
  return lists[sigil].find((named) => named.id === id)?.name;
}

/** @param {Attachment} file */
function drawFile({ id, filename, size, description, width, height = 1 }) {
  const href = `files/${id}`;
  if (!width) {
    const amount = size < 1024 ? `${size} bytes` : `${Math.round(size / 1024).toLocaleString()} KB`;
    return el("a", { className: "download", href, download: filename }, el("span", {}, filename), " ", el("small", {}, amount));
  }
  const alt = description ?? filename;
  const picture = link(href, el("img", { src: href, alt, title: alt, width, height }));
  picture.className = "picture";
  picture.style.setProperty("--width", `${width}px`);
  picture.style.setProperty("--ratio", String(width / height));
  if (filename.startsWith("SPOILER_")) cover(picture);
  return picture;
}

/** Blurs a picture until its first click. @param {HTMLElement} picture */
function cover(picture) {
  picture.classList.add("covered");
  picture.addEventListener("click", (click) => {
    click.preventDefault();
    picture.classList.remove("covered");
  }, { once: true });
}

/** @param {Embed} embed @param {Attachment[]} files @param {(text: string) => Node} format */
function drawEmbed(embed, files, format) {
  // A picture from elsewhere is left out: the page loads nothing but its own.
  const pictures = files.filter((file) => file.url === embed.image?.url);
  const card = el("section", "embed",
    embed.title && el("b", {}, format(embed.title)),
    embed.description && el("div", "text", format(embed.description)),
    ...pictures.map(drawFile),
    embed.footer && el("small", {}, embed.footer.text));
  if (embed.color) card.style.borderLeftColor = `#${embed.color.toString(16).padStart(6, "0")}`;
  return card;
}

/** @param {Component} component @param {string} message @param {Perform} perform */
function drawControl({ custom_id: name, label, style = 0, disabled, options, placeholder }, message, perform) {
  if (options) {
    const prompt = placeholder ?? "Make a selection";
    const select = el("select", { disabled, ariaLabel: prompt },
      el("option", { value: "", hidden: true }, prompt),
      ...options.map((option) => el("option", { value: option.value, defaultSelected: option.default }, option.label)));
    select.onchange = async () => {
      await perform({ kind: "pick", name: select.value, message });
      select.value = options.find((option) => option.default)?.value ?? "";
    };
    return select;
  }
  return el("button", { className: buttonStyles[style], disabled, onclick: () => perform({ kind: "press", name, message }) }, label);
}
