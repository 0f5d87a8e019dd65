// A small game of the tests' own, so that they do not depend on how the built-in packs are worded.

const SOLDIERS = "['Kris', 'Otto']";

const bogging = (picker) => ({
  args: [{ name: "side", of: "sides" }],
  do: [
    { set: "stuck", to: "min(3, size(units(side)))" },
    {
      who: "side",
      do: [
        { say: "The ground gives way." },
        { effect: { name: "mud", title: "Mud", text: "It holds {stuck} of them.", pick: 3, picker, each: "Stuck" } },
      ],
    },
  ],
});

const PACK = {
  format: 1,
  name: "skirmish",
  title: "Skirmish",
  setup: [{ name: "sides", list: true, required: true }],
  happenings: { ford: "Someone crosses the ford." },
  actions: {
    shoot: {
      args: [{ name: "aim", of: SOLDIERS }],
      do: [{ offer: "hit", args: { soldier: "aim" }, why: "Record the damage" }, { say: "The shot finds {aim}." }],
    },
    shell: {
      do: [
        { say: "A shell lands." },
        { offer: "hit", args: { soldier: "'Kris'", damage: "4", grave: "true", where: "['arm', 'leg']" } },
        { offer: "hit", args: { soldier: "'otto'", damage: "2", grave: "false" } },
      ],
    },
    hint: {
      do: [
        { offer: "trigger", args: { happening: "'ford'" }, why: "If they go on" },
        { offer: "roll", args: { what: "'2d6'", to: "'Blue'" } },
      ],
    },
    hit: {
      args: [
        { name: "soldier", of: SOLDIERS },
        { name: "damage", type: "number", min: 0, max: 20 },
      ],
      options: [
        { name: "grave", type: "flag" },
        { name: "where", list: true, of: "['head', 'arm', 'leg']", default: "head" },
      ],
      do: [{ say: "{damage} {when(grave, 'grave', 'light')} damage to {soldier}, in the {where}." }],
    },
    mine: {
      do: [
        {
          effect: {
            name: "mine",
            hidden: true,
            remind: true,
            secret: "The ford is mined.",
            ends_on: "ford",
            then: [{ say: "A mine goes off!" }],
          },
        },
      ],
    },
    bog: bogging("both"),
    mire: bogging("opponent"),
    swamp: bogging("owner"),
  },
};

const UNITS = `Side,Name,Kind,Morale
Blue,Lancers,cavalry,Good
Blue,Militia,infantry,Poor
Red,Guards,infantry,Good
Red,Cossacks,cavalry,`;

/** A game whose usual step says who acts next: Guards, then Lancers, and so on. */
export async function startRelay(server) {
  const next = {
    do: [
      { set: "odd", to: "not odd" },
      { who: "when(odd, 'Guards', 'Lancers')", say: "It is their go." },
    ],
  };
  const pack = { format: 1, name: "relay", next: "next", saved: { odd: false }, actions: { next } };
  const path = await server.write("relay.json", JSON.stringify(pack));
  await server.type("new", path, "--units", await server.write("forces.csv", UNITS), "--replace");
}

/** Starts it from the command line. */
export async function startSkirmish(server, ...options) {
  const pack = await server.write("skirmish.json", JSON.stringify(PACK));
  await server.type("new", pack, "--units", await server.write("forces.csv", UNITS), "--seed", "1", ...options);
}
