// Sets a colony's part in colonisation. A small colony gets colonists unasked, and cannot be marked for them.
if status == "destination" && colony.people < settings::large_colony {
    refuse(`${colony} is too small to be marked as a Colonist Destination`);
}
colony.colonist_status = status;
