// The packet is at its planet, which has a mass driver to catch it.
distance(packet, packet.destination) == 0.0 && packet.destination.starbase?.mass_driver == true
