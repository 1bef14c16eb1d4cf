/** @file An action counts once, or is shown as refused or not sent, however its request or its answer is lost. */
import { expect, test } from "./harness/fixtures.js";

/** Seats Bo, through the proxy, in a new game with Ada in which some moves have been made. Gives Ada. */
async function begin({ server, network, bo }, options) {
  const ada = await server.game(bo, { moves: ["d4", "a1", "f6"], address: network.url, ...options });
  await bo.omits("Sending");
  return ada;
}

/** Clicks a button, and then the one that confirms it. */
async function pressAndConfirm(bo, name, confirmation) {
  await bo.press(name);
  await bo.confirm(confirmation);
}

/** Has Ada make an offer, and waits until Bo can answer it. */
async function offer(ada, bo, what) {
  await ada.send({ type: "offer", what });
  await bo.shows("button", "Accept");
}

/**
 * Every action: the game that it needs, how it is prepared and made, and the types of the events that it causes, or the
 * refusal that it earns.
 */
const actions = {
  "a move": { act: (bo) => bo.cell("h8").click(), events: ["placed"] },
  "a resignation": {
    game: { moves: ["d4", "a1"] },
    act: (bo) => pressAndConfirm(bo, "Resign", "Resign"),
    meanwhile: (ada) => ada.state.result ?? ada.play("f6"),
    events: ["ended"],
  },
  "an abort": { game: { moves: ["d4"] }, act: (bo) => pressAndConfirm(bo, "Abort", "Abort"), events: ["ended"] },
  "an offer": { act: (bo) => pressAndConfirm(bo, "End and count", "Offer to end"), events: ["offered"] },
  "an acceptance": {
    prepare: (ada, bo) => offer(ada, bo, "takeback"),
    act: (bo) => bo.press("Accept"),
    events: ["taken_back"],
  },
  "a decline": { prepare: (ada, bo) => offer(ada, bo, "end"), act: (bo) => bo.press("Decline"), events: ["declined"] },
  "a withdrawal": {
    prepare: (_, bo) =>
      bo
        .press("Take back")
        .then(() => bo.shows("button", "Withdraw"))
        .then(() => bo.omits("Sending")),
    act: (bo) => bo.press("Withdraw"),
    events: ["withdrawn"],
  },
  "a name": {
    game: { guest: "" },
    act: (bo) => bo.press("Add name").then(() => bo.page.keyboard.type("Bo\n")),
    events: ["named"],
  },
  "each of two equal lines of chat": { act: (bo) => bo.say("gg").then(() => bo.say("gg")), events: ["chat", "chat"] },
  "an offer that the opponent's move overtakes": {
    game: { moves: ["d4", "a1"] },
    act: (bo) => pressAndConfirm(bo, "End and count", "Offer to end"),
    beforehand: (ada) => ada.play("f6"),
    refusal: /Refused: your offer.*position changed/,
  },
};

/** Every way to lose an action: how the link is broken before it is made, and how it is mended afterwards. */
const losses = {
  "the request is lost": { lose: ({ network }) => network.hold("up", "down"), mend: reconnect },
  "the answer is lost": { lose: ({ network }) => network.hold("down"), arrives: true, mend: reconnect },
  "the link is already down": {
    lose: ({ network, bo }) => Promise.all([network.cut(), bo.says("Reconnecting")]),
    mend: ({ network }) => network.restore(),
  },
  "the request is lost, and the page reloaded": { lose: ({ network }) => network.hold("up", "down"), mend: reload },
  "the answer is lost, and the page reloaded": {
    lose: ({ network }) => network.hold("down"),
    arrives: true,
    mend: reload,
  },
  "the request is lost, and the server killed": { lose: ({ network }) => network.hold("up", "down"), mend: restart },
  "the answer is lost, and the server killed": {
    lose: ({ network }) => network.hold("down"),
    arrives: true,
    mend: restart,
  },
  "the link goes silent": {
    lose: ({ network }) => network.hold("up", "down"),
    mend: ({ bo }) => bo.page.clock.fastForward(5000),
  },
};

/** Closes the socket, so that the page opens another. */
function reconnect({ network }) {
  network.cut();
  network.restore();
}

/** Reloads the page while no socket gets through, and then lets one. */
async function reload({ network, bo }) {
  network.cut();
  await bo.page.reload();
  network.restore();
  await bo.shows("grid");
}

/** Kills the server and starts it again. Ada is back before Bo, so that she misses no event. */
async function restart({ server, network }, ada) {
  network.cut();
  await server.start();
  await ada.resume();
  network.restore();
}

for (const [name, action] of Object.entries(actions)) {
  test(`${name} is answered once, however it is lost`, async ({ server, network, bo }) => {
    test.slow();
    await bo.page.clock.install();
    const world = { server, network, bo };
    for (const [way, loss] of Object.entries(losses)) {
      await test.step(way, async () => {
        const ada = await begin(world, action.game);
        await action.prepare?.(ada, bo);
        await ada.say("Ready?");
        await bo.says("Ready?");
        const start = ada.events.length;
        const caused = () => ada.events.slice(start).filter((it) => it.seat !== 0 && it.type !== "resumed");
        await loss.lose(world);
        await action.beforehand?.(ada);
        await action.act(bo);
        await bo.says(/sending/i);
        if (loss.arrives) await ada.until(() => caused().length >= (action.events?.length ?? 0));
        await action.meanwhile?.(ada);
        await ada.say("Still there?");
        await loss.mend(world, ada);
        await bo.says("Still there?");
        await bo.omits(/sending/i);
        await (action.refusal ? bo.says(action.refusal) : bo.omits(/Refused|not sent/));
        await ada.say("Good.");
        expect(caused().map(({ type }) => type)).toEqual(action.events ?? []);
      });
    }
  });
}

test("an action whose update arrives, but not its acknowledgement, counts once", async ({ server, network, bo }) => {
  let isDropping = false;
  await bo.filterMessages((message) => (isDropping && message.type === "done" ? undefined : message));
  const ada = await begin({ server, network, bo });
  isDropping = true;
  await bo.say("gg");
  await ada.until(() => ada.events.some(({ text }) => text === "gg"));
  await ada.say("Still there?");
  await bo.says(/gg[^]*Still there/);
  isDropping = false;
  reconnect({ network });
  await bo.omits("sending");
  await expect(bo.get("log", "Chat").getByText("gg")).toHaveCount(1);
});

test("a line whose acknowledgement is lost is not said again in the rematch", async ({ server, network, bo }) => {
  let isDropping = false;
  await bo.filterMessages((message) => (isDropping && message.type === "done" ? undefined : message));
  const ada = await begin({ server, network, bo });
  await ada.send({ type: "resign" });
  await bo.press("Rematch");
  await bo.shows("button", "Withdraw");
  await bo.omits("Sending");
  isDropping = true;
  await bo.say("gg");
  await ada.until(() => ada.events.some(({ text }) => text === "gg"));
  await ada.send({ type: "accept", what: "rematch" });
  await (await bo.legal("c3")).click();
  await ada.until((state) => state.moves === 1);
  expect(ada.events.filter(({ text }) => text === "gg")).toHaveLength(1);
});

test("a lost request is sent again although the opponent's messages keep arriving", async ({ server, network, bo }) => {
  await bo.page.clock.install();
  const ada = await begin({ server, network, bo });
  network.hold("up");
  await bo.cell("h8").click();
  for (const line of ["One", "Two"]) {
    await ada.say(line);
    await bo.says(line);
    await bo.page.clock.fastForward(3000);
  }
  await bo.sees("h8");
});

for (const [way, loss] of Object.entries(losses)) {
  test(`an accepted rematch is reached when ${way}`, async ({ server, network, bo }) => {
    await bo.page.clock.install();
    const ada = await begin({ server, network, bo });
    const first = ada.room;
    await ada.send({ type: "resign" });
    await offer(ada, bo, "rematch");
    await loss.lose({ network, bo });
    await bo.press("Accept");
    if (loss.arrives) await ada.until(() => ada.room !== first);
    await loss.mend({ server, network, bo }, ada);
    await bo.play("c3");
    expect(bo.room).toBe((await server.state(first)).next_room);
  });
}

test("a claim that is lost is sent again, and its refusal is shown", async ({ server, network, bo }) => {
  await bo.page.clock.install();
  const ada = await begin({ server, network, bo }, { clock: { initial_ms: 600_000, increment_ms: 0 } });
  await ada.leave();
  await bo.says("You may claim the win in");
  // Only the page's clock jumps, so the server finds the claim early.
  await bo.page.clock.fastForward(60_000);
  await bo.shows("button", "Claim the win");
  network.hold("up");
  await bo.press("Claim the win");
  await bo.says("Sending your claim");
  await reload({ network, bo });
  await bo.says(/Refused: your claim of the win.*more to come back/);
});

test("leaving an action unsent is confirmed first, and it is sent on returning", async ({ server, network, bo }) => {
  const ada = await begin({ server, network, bo });
  network.cut();
  await bo.says("Reconnecting");
  await bo.cell("h8").click();
  await bo.get("link", "Odd Clusters").click();
  await bo.confirm("Leave");
  await bo.page.close();
  network.restore();
  await (await bo.newTab(`${network.url}/r/${ada.room}`)).sees("h8");
});

test("a hint that is lost is reported", async ({ network, bo }) => {
  await bo.page.goto(network.url);
  await bo.press("Play the computer: Odd Clusters");
  await bo.legal("d4");
  network.hold("up");
  await bo.press("Hint");
  reconnect({ network });
  await bo.says("No answer came to your request for a hint");
});

test("a line that the server cannot read is refused once, and goes back into the field", async ({
  server,
  network,
  bo,
}) => {
  await begin({ server, network, bo });
  await bo.say("w".repeat(301));
  await bo.says(/Refused: your message.*300/);
  await bo.omits("sending");
  await expect(bo.get("textbox", "Message")).toHaveValue("w".repeat(301));
});

test("a server without delivery gets no ID, and only a move twice", async ({ server, network, bo }) => {
  const sent = [];
  await bo.filterMessages((message, direction) => {
    if (direction === "up") sent.push(message);
    return { ...message, features: undefined };
  });
  const ada = await begin({ server, network, bo });
  await bo.say("Hello");
  await pressAndConfirm(bo, "End and count", "Offer to end");
  await ada.until((state) => state.offers.length === 1);
  await bo.omits(/sending/i);
  network.hold("up");
  await bo.cell("h8").click();
  await bo.say("Lost");
  await bo.says("sending");
  reconnect({ network });
  await bo.sees("h8");
  await bo.says("No answer came to your message “Lost”");
  await expect(bo.get("textbox", "Message")).toHaveValue("Lost");
  expect(sent.filter((message) => message.id)).toEqual([]);
  expect(sent.filter((message) => message.text === "Lost")).toHaveLength(1);
});
