// The files of a club's own game.

export const EVENTS = `Mishaps
When: each turn, each side, on 5-6
d6,Event,Effect,Target,Lasts,Change,Secret
1-2,Bogged,Cannot move.,1 vehicle,2 turns,,The ground was flooded on purpose.
3-4,Sniper,A shot rings out.,1 infantry,,Men -1,
5-6,Fog,Nobody sees past 12 inches.,,2 turns,,
`;

export const CHART = `Combat
d6,1:2,1:1,2:1,3:1
1-2,Attacker eliminated,Attacker retreats,Exchange,Defender retreats
3-6,Attacker retreats,Exchange,Defender retreats,Defender eliminated
`;

export const ROSTER = `Side,Name,Kind,Men,Hidden
Germany,Tiger,tank,,
Germany,Panzergrenadiers,infantry,9,
Germany,Ambushers,infantry,4,yes
Soviet,KV-1,tank,,
Soviet,Rifles,infantry,10,
`;

export async function startEvening(server) {
  const [events, chart] = [await server.write("mishaps.csv", EVENTS), await server.write("combat.csv", CHART)];
  await server.type(
    "new",
    events,
    "--include",
    chart,
    "--units",
    await server.write("forces.csv", ROSTER),
    "--seed",
    "1",
  );
}
