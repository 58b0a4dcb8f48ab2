// The planet has a mass driver, and somewhere to send packets.
planet.packet_destination != () && planet.starbase?.mass_driver == true
