// The packet is at the planet that it was flung at.
distance(packet, packet.destination) == 0.0
