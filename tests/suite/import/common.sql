-- Made-up rows of the tables that have no GameID.
INSERT INTO DIM_MoveAction (MoveActionID, Description) VALUES
    (70, 'Move to Location'), (71, 'Standard Transit'), (72, 'Geological Survey'), (73, 'Refuel from Colony'),
    (74, 'Load All Minerals'), (75, 'Unload Installation'), (76, 'Intra-system Jump'), (77, 'Gravitational Survey'),
    (78, 'Salvage'), (79, 'Join Fleet'), (80, 'Rescue Survivors'), (81, 'Load Installation'), (82, 'Picket');
INSERT INTO DIM_PlanetaryInstallation (PlanetaryInstallationID, Name, MaintenanceValue, LGInfrastructureValue, CargoShuttleValue, MassRefuelling) VALUES
    (1, 'Spaceport', 0, 0, 1, 1), (2, 'Automated Mine', 0, 0, 0, 0), (3, 'Maintenance Facility', 1, 0, 0, 0),
    (4, 'Low Gravity Infrastructure', 0, 1, 0, 0);
INSERT INTO DIM_OperationalGroup (OperationalGroupID, Description) VALUES (2, 'Geological Survey'), (50, 'Boarding Party');
INSERT INTO FCT_AlienRace (ViewRaceID, AlienRaceID, ContactStatus) VALUES (2, 1, 0), (1, 2, 1);
INSERT INTO FCT_BannedBodies (SystemBodyID, RaceID) VALUES (103, 2), (101, 99);
