// Aims the planet's mass driver at another planet, or with none stops it.
if destination != () && planet.starbase?.mass_driver != true { refuse(`${planet} has no mass driver`); }
if destination == planet { refuse(`${planet} cannot fling a packet at itself`); }
planet.packet_destination = destination;
