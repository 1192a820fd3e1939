// Type 2+ packets (FTS-0001, FSC-0039), written without the program's help.

const headerBytes = 58;
const messageHeaderBytes = 14;

/** Every node of a script has this one link. */
const hub = { address: "999:1/100", password: "PW" };

function parse(address) {
  const [zone, net, node, point = 0] = address.split(/[:/.]/).map(Number);
  return { zone, net, node, point };
}

function words(...numbers) {
  const bytes = Buffer.alloc(2 * numbers.length);
  numbers.forEach((number, index) => bytes.writeUInt16LE(number, 2 * index));
  return bytes;
}

/** A packet from the hub, of messages that are packed already. */
export function packet(destination, messages, password = hub.password) {
  const [from, to] = [parse(hub.address), parse(destination)];
  return Buffer.concat([
    words(from.node, to.node, 2026, 0, 1, 0, 0, 0, 0, 2, from.net, to.net, 0xfe),
    Buffer.from(password.padEnd(8, "\0")),
    words(from.zone, to.zone, 0, 0x100, 0, 1, from.zone, to.zone, from.point, to.point, 0, 0),
    ...messages,
    words(0),
  ]);
}

/** Netmail, or echomail if it has an area. With `latin1`, each character is the byte to send. */
export function packMessage(message) {
  const { author, recipient, area, serial, replyTo, latin1 } = message;
  const [from, to] = [parse(author), parse(recipient)];
  const boss = (address) => address.split(".")[0];
  const lines = [
    area ? `AREA:${area}` : `\x01INTL ${boss(recipient)} ${boss(author)}`,
    !area && from.point > 0 && `\x01FMPT ${from.point}`,
    !area && to.point > 0 && `\x01TOPT ${to.point}`,
    `\x01MSGID: ${author} ${serial.toString(16).padStart(8, "0")}`,
    replyTo && `\x01REPLY: ${replyTo}`,
    !latin1 && "\x01CHRS: UTF-8 4",
    message.text.replaceAll("\n", "\r"),
    area && `---\r * Origin: A test (${author})`,
  ].filter(Boolean);
  const [, day, month, year, time] = new Date(message.now).toUTCString().split(" ");
  const date = `${day} ${month} ${year.slice(2)}  ${time}`;
  const strings = [date, message.to, message.from, message.subject, `${lines.join("\r")}\r`];
  return Buffer.concat([
    words(2, from.node, to.node, from.net, to.net, area ? 0 : 1, 0),
    Buffer.from(`${strings.join("\0")}\0`, latin1 ? "latin1" : "utf8"),
  ]);
}

/** A packet's echomail, still packed, for the hub to pass on. */
export function echomailIn(bytes) {
  const messages = [];
  for (let start = headerBytes; bytes.readUInt16LE(start) !== 0;) {
    let [text, end] = [0, start + messageHeaderBytes];
    for (let strings = 0; strings < 5; ++strings) {
      [text, end] = [end, bytes.indexOf(0, end) + 1];
      if (end === 0) {
        throw new Error("a packet is cut short");
      }
    }
    if (bytes.toString("latin1", text, end).startsWith("AREA:")) {
      messages.push(bytes.subarray(start, end));
    }
    start = end;
  }
  return messages;
}
